import type { VNode } from "preact";
import type { OperationOutput } from "../../actions/operations.js";
import { ChangeLists } from "../changes/change-lists.js";
import { Button } from "../parts/button.js";
import { counted } from "../parts/format.js";
import { Await, Problem } from "../parts/states.js";
import { useCell } from "./cell.js";
import { job } from "./job.js";
import { useCall } from "./project.js";
import { call } from "./server.js";
import { forThePage } from "./wording.js";

function Outcome({ wasIdle, notes }: OperationOutput<"run">): VNode {
  const loaded = useCall("changes", { top: 50 });
  return (
    <>
      {wasIdle ? (
        <p>Everything was up to date.</p>
      ) : (
        <Await loaded={loaded}>{(changes) => <ChangeLists changes={changes} mostOpen={4} />}</Await>
      )}
      {notes.length > 0 && (
        <details>
          <summary>{counted(notes.length, "note")}</summary>
          <ul class="quiet">
            {notes.map((note) => (
              <li key={note}>{forThePage(note)}</li>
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
      {error && <Problem text={forThePage(error)} />}
      {report && <Outcome {...report} />}
    </aside>
  );
}
