import type { VNode } from "preact";
import type { Source } from "../../actions/sources.js";
import { Button } from "../parts/button.js";
import { ask } from "../parts/dialog.js";
import { counted } from "../parts/format.js";
import { Table } from "../parts/layout.js";
import { Await } from "../parts/states.js";
import { Totals } from "../parts/totals.js";
import { useCell } from "../shell/cell.js";
import { job } from "../shell/job.js";
import { change, status, useCall } from "../shell/project.js";
import { ImportForm, KINDS, runAndReview } from "./import-form.js";
import { SchemeHeading } from "./scheme.js";
import "./sources.css";

const askToRemove = ({ name, kind }: Source): void =>
  ask({
    title: `Remove “${name}”?`,
    action: "Remove",
    body: "It leaves the project, with all that was learned from it. Decisions are kept. To get it back, import its file again.",
    submit: () => change("remove", { name, kind }),
  });

function SourceTable({ sources }: { sources: Source[] }): VNode {
  const rows = sources.map((source) => [
    source.name,
    KINDS[source.kind],
    counted(source.size, source.unit.slice(0, -1)),
    <Button class="small" aria-label={`Remove ${source.name}`} run={() => askToRemove(source)}>
      Remove
    </Button>,
  ]);
  return <Table titles={["Source", "Kind", "Size", ""]} firstFigure={2} rows={rows} />;
}

function Start(): VNode {
  return (
    <div class="page start stack loose">
      <header class="stack">
        <h1>Turn messy tags into a taxonomy</h1>
        <p class="quiet">
          Start with a catalogue of APIs, or with an ontology and documents to extend it from. Files go to this Tagloom
          server and nowhere else.
        </p>
      </header>
      <ImportForm />
      <p class="row quiet">
        Nothing at hand?
        <Button disabled={useCell(job)?.isRunning} run={() => runAndReview({ withExample: true })}>
          Try the example catalogue
        </Button>
      </p>
    </div>
  );
}

export default function Sources(): VNode {
  const { isEmpty = true, sources = [] } = useCell(status).value ?? {};
  const scheme = useCall("scheme", {});
  const overview = useCall("overview", isEmpty ? undefined : {});
  return (
    <div class="scroll centring">
      {isEmpty ? (
        <Start />
      ) : (
        <div class="page stack loose">
          {scheme.value && <SchemeHeading {...scheme.value} />}
          <Await loaded={overview}>{(totals) => <Totals {...totals} />}</Await>
          {sources.length > 0 && <SourceTable sources={sources} />}
          <ImportForm />
        </div>
      )}
    </div>
  );
}
