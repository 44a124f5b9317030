import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Source } from "../../actions/sources.js";
import { Dialog } from "../parts/dialog.js";
import { counted } from "../parts/format.js";
import { Await } from "../parts/states.js";
import { Totals } from "../parts/totals.js";
import { useCell } from "../shell/cell.js";
import { job } from "../shell/job.js";
import { change, status, useCall } from "../shell/project.js";
import { ImportForm, KINDS, runAndReview } from "./import-form.js";
import "./sources.css";

function SourceTable({ sources }: { sources: Source[] }): VNode {
  const [removing, setRemoving] = useState<Source>();
  return (
    <div class="sideways">
      <table class="table">
        <thead>
          <tr>
            <th>Source</th>
            <th>Kind</th>
            <th class="figure">Size</th>
            <td />
          </tr>
        </thead>
        <tbody>
          {sources.map((source) => (
            <tr key={`${source.kind} ${source.name}`}>
              <th scope="row">{source.name}</th>
              <td>{KINDS[source.kind]}</td>
              <td class="figure">{counted(source.size, source.unit.slice(0, -1))}</td>
              <td class="figure">
                <button
                  type="button"
                  class="small"
                  aria-label={`Remove ${source.name}`}
                  onClick={() => setRemoving(source)}
                >
                  Remove
                </button>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {removing && (
        <Dialog
          title={`Remove “${removing.name}”?`}
          action="Remove"
          onSubmit={() => change("remove", removing)}
          onClose={() => setRemoving(undefined)}
        >
          <p>
            It leaves the project, with all that was learned from it. Decisions are kept. To get it back, import its
            file again.
          </p>
        </Dialog>
      )}
    </div>
  );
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
        <button type="button" disabled={useCell(job)?.isRunning} onClick={() => runAndReview({ withExample: true })}>
          Try the example catalogue
        </button>
      </p>
    </div>
  );
}

export default function Sources(): VNode {
  const { isEmpty = true, sources = [] } = useCell(status).value ?? {};
  const overview = useCall("overview", isEmpty ? undefined : {});
  return (
    <div class="scroll centring">
      {isEmpty ? (
        <Start />
      ) : (
        <div class="page stack loose">
          <h1>Sources</h1>
          <Await loaded={overview}>{(totals) => <Totals {...totals} />}</Await>
          {sources.length > 0 && <SourceTable sources={sources} />}
          <ImportForm />
        </div>
      )}
    </div>
  );
}
