import type { FunctionComponent, VNode } from "preact";
import { useEffect, useErrorBoundary, useState } from "preact/hooks";
import { messageOf } from "../../errors.js";
import type { OutputOf } from "../../server/workbench/calls.js";
import icon from "../icon.svg";
import { Button } from "../parts/button.js";
import { Tabs } from "../parts/controls.js";
import { ask, Dialogs } from "../parts/dialog.js";
import { Icon } from "../parts/icon.js";
import { Await, Empty, Failure, Loading } from "../parts/states.js";
import Review from "../review/review.js";
import { useCell } from "./cell.js";
import { job, startRun } from "./job.js";
import { JobPanel } from "./job-panel.js";
import { Notices } from "./notices.js";
import { change, status } from "./project.js";
import { linkTo, useRoute, type ViewName } from "./route.js";
import { ThemeSwitch } from "./theme-switch.js";

/** The charts and the query editor are large, so each view but the first is fetched when it is opened. */
const VIEWS: Record<ViewName, { title: string; load(): Promise<{ default: FunctionComponent }> }> = {
  review: { title: "Review", load: async () => ({ default: Review }) },
  documents: { title: "Documents", load: () => import("../documents/documents.js") },
  topics: { title: "Topics", load: () => import("../topics/topics.js") },
  catalogue: { title: "Catalogue", load: () => import("../catalogue/catalogue.js") },
  sparql: { title: "SPARQL", load: () => import("../sparql/sparql.js") },
  sources: { title: "Sources", load: () => import("../sources/sources.js") },
  changes: { title: "Changes", load: () => import("../changes/changes.js") },
};

function OpenView({ view }: { view: ViewName }): VNode {
  const [loaded, setLoaded] = useState<{ default?: FunctionComponent; error?: unknown }>({});
  const [crash] = useErrorBoundary();
  useEffect(() => {
    document.title = `${VIEWS[view].title} · Tagloom`;
    VIEWS[view].load().then(setLoaded, (error) => setLoaded({ error }));
  }, [view]);
  const error = crash ?? loaded.error;
  if (error) return <Failure message={messageOf(error)} retry={() => location.reload()} />;
  return loaded.default ? <loaded.default /> : <Loading />;
}

function Content({ view, isEmpty }: { view: string; isEmpty: boolean }): VNode {
  if (!Object.hasOwn(VIEWS, view)) {
    return (
      <Empty title="There is no such view">
        <a href={linkTo("review")}>Go to the review</a>
      </Empty>
    );
  }
  if (isEmpty && view !== "sources") {
    return (
      <Empty title="This project is empty">
        <a href={linkTo("sources")}>Add a catalogue, or an ontology and documents</a>
      </Empty>
    );
  }
  return <OpenView key={view} view={view as ViewName} />;
}

function Retrain({ isStale }: OutputOf<"status">): VNode {
  const isRunning = useCell(job)?.isRunning;
  return (
    <>
      {isStale && !isRunning && <span class="count stale">Changes since the last run</span>}
      <Button class={isStale ? "primary" : ""} disabled={isRunning} run={startRun}>
        <Icon name="refresh" /> Retrain
      </Button>
    </>
  );
}

const askToUnhide = (rule: string): void =>
  ask({
    title: `Remove the rule “${rule}”?`,
    action: "Remove",
    body: "Every API that no other rule hides becomes public.",
    submit: () => change("unhide", { rule }),
  });

export function App(): VNode {
  const loaded = useCell(status);
  const project = loaded.value;
  const view = useRoute().view || (project?.isEmpty ? "sources" : "review");
  const tabs = Object.entries(VIEWS).map(([name, { title }]) => ({
    label: title,
    href: linkTo(name as ViewName),
    isCurrent: name === view,
  }));
  return (
    <>
      <header class="row bar">
        <a class="row brand" href="#/">
          <img src={icon} alt="" width="20" height="20" /> Tagloom
        </a>
        <Tabs label="Views" tabs={tabs} />
        <div class="row end">
          {project && !project.isEmpty && <Retrain {...project} />}
          <ThemeSwitch />
        </div>
      </header>
      {project && loaded.error && (
        <p class="banner" role="alert">
          {loaded.error}
        </p>
      )}
      {project?.idleRules.map((rule) => (
        <p key={rule} class="banner" role="alert">
          The hiding rule “{rule}” matches nothing, so nothing is published: an API that it meant could be public by
          mistake.{" "}
          <Button class="small" run={() => askToUnhide(rule)}>
            Remove the rule
          </Button>
        </p>
      ))}
      <main>
        {project ? <Content view={view} isEmpty={project.isEmpty} /> : <Await loaded={loaded}>{() => null}</Await>}
      </main>
      <JobPanel />
      <Dialogs />
      <Notices />
    </>
  );
}
