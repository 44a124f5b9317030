import type { VNode } from "preact";
import type { Change, RetrainReport } from "../../actions/retrain.js";
import { Button } from "../parts/button.js";
import { counted, whole } from "../parts/format.js";
import { Problem } from "../parts/states.js";
import { useCell } from "./cell.js";
import { job } from "./job.js";
import { call } from "./server.js";

const LINES_SHOWN = 50;

function ChangeList({ subject, added, removed }: Change): VNode {
  const lines = (texts: string[], tone: string, sign: string) =>
    [
      ...texts.slice(0, LINES_SHOWN),
      ...(texts.length > LINES_SHOWN ? [`${whole(texts.length - LINES_SHOWN)} more`] : []),
    ].map((text) => (
      <li key={sign + text}>
        <span class={tone}>{sign}</span> {text}
      </li>
    ));
  return (
    <details open={added.length + removed.length <= 6}>
      <summary>
        {subject}
        <span class="row tally">
          {added.length > 0 && <span class="gain">{whole(added.length)} new</span>}
          {removed.length > 0 && <span class="loss">{whole(removed.length)} gone</span>}
        </span>
      </summary>
      <ul class="plain">
        {lines(added, "gain", "+")}
        {lines(removed, "loss", "−")}
      </ul>
    </details>
  );
}

function Outcome({ imports, changes, notes }: RetrainReport): VNode {
  return (
    <>
      {imports.map(({ source, total, unit }) => (
        <p key={source}>
          Imported <b>{source}</b>: {counted(total, unit.slice(0, -1))}.
        </p>
      ))}
      {changes.length === 0 && <p>The taxonomy, the topics and the links are as they were.</p>}
      {changes.map((change) => (
        <ChangeList key={change.subject} {...change} />
      ))}
      {notes.length > 0 && (
        <details>
          <summary>
            Notes <span class="row tally quiet">{notes.length}</span>
          </summary>
          <ul class="quiet">
            {notes.map((note) => (
              <li key={note}>{note}</li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}

/** A run's progress, and then what it changed. */
export function JobPanel(): VNode | null {
  const shown = useCell(job);
  if (!shown) return null;
  const { isRunning, steps, report, error } = shown;
  return (
    <aside class="stack job" aria-label="Run" aria-live="polite">
      <header class="row spread">
        <h2>{isRunning ? "Running" : report ? "What changed" : "The run stopped"}</h2>
        <Button run={() => (isRunning ? call("cancel", {}) : job.set(undefined))}>
          {isRunning ? "Cancel" : "Close"}
        </Button>
      </header>
      {isRunning && (
        <ol class="plain steps">
          {["Starting", ...steps].map((step, index) => (
            <li key={index} class="row">
              {step}
            </li>
          ))}
        </ol>
      )}
      {error && <Problem text={error} />}
      {report && <Outcome {...report} />}
    </aside>
  );
}
