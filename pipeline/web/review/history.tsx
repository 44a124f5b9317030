import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../parts/button.js";
import { Await, Empty } from "../parts/states.js";
import { undo } from "../shell/decisions.js";
import { useCall } from "../shell/project.js";

const PAGE = 100;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** The decisions that stand, the latest first. */
export function History(): VNode {
  const [limit, setLimit] = useState(PAGE);
  return (
    <Await loaded={useCall("history", { top: limit })}>
      {({ total, latest }) =>
        total === 0 ? (
          <Empty title="No decisions yet">Each one is listed here, and can be undone.</Empty>
        ) : (
          <ul class="scroll plain lines history" aria-label="Decisions">
            {latest.map(({ id, summary, verdict, time, reviewer, orphaned }) => (
              <li key={id}>
                <div>
                  {summary}
                  <p class="count">
                    <span class={verdict === "accept" ? "gain" : "loss"}>
                      {verdict === "accept" ? "Accepted" : "Rejected"}
                    </span>
                    {[
                      " ",
                      WHEN.format(new Date(time)),
                      reviewer && ` by ${reviewer}`,
                      orphaned && ", now in no source",
                    ]}
                  </p>
                </div>
                <Button class="small" aria-label={`Undo: ${summary}`} run={() => undo([id])}>
                  Undo
                </Button>
              </li>
            ))}
            {total > latest.length && (
              <li>
                <Button run={() => setLimit(limit + PAGE)}>Show earlier decisions</Button>
              </li>
            )}
          </ul>
        )
      }
    </Await>
  );
}
