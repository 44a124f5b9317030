import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { DecidedBatch } from "../../actions/history.js";
import { Button } from "../parts/button.js";
import { ask } from "../parts/dialog.js";
import { ChoiceField } from "../parts/fields.js";
import { counted, moment, whole } from "../parts/format.js";
import { Await, Empty } from "../parts/states.js";
import { inWords, undo } from "../shell/decisions.js";
import { useCall } from "../shell/project.js";
import { adjust, useRoute } from "../shell/route.js";

const PAGE = 100;

function BatchRow({ size, first }: DecidedBatch): VNode {
  const [{ batch, time, reviewer, agent }] = first;
  const words = inWords(first, size);
  const facts = [
    moment(time),
    reviewer && (agent ? `by the agent ${reviewer}` : `by ${reviewer}`),
    first.some(({ orphaned }) => orphaned) && "now in no source",
  ];
  return (
    <li>
      <div>
        {size === 1 ? (
          words
        ) : (
          <details>
            <summary>{words}</summary>
            {first.map(({ id, sentence }) => (
              <p key={id} class="row spread">
                {sentence}
                <Button class="small bare" aria-label={`Undo only: ${sentence}`} run={() => undo({ ids: [id] })}>
                  Undo
                </Button>
              </p>
            ))}
            {size > first.length && <p class="quiet">and {whole(size - first.length)} more</p>}
          </details>
        )}
        <p class="count">{facts.filter(Boolean).join(", ")}</p>
      </div>
      <Button
        class="small"
        aria-label={`Undo: ${words}`}
        run={() => undo(size === 1 ? { ids: [first[0].id] } : { batch })}
      >
        Undo
      </Button>
    </li>
  );
}

const askToUndoAgents = (count: number): void =>
  ask({
    title: `Undo the ${counted(count, "decision")} of agents?`,
    action: "Undo all",
    body: "What people decided stays.",
    submit: () => undo({ agents: true }),
  });

/** The decisions that stand, the latest first, each with those that were made with it. */
export function History(): VNode {
  const [top, setTop] = useState(PAGE);
  const wanted = useRoute().parameters.get("only");
  const only = wanted === "agents" || wanted === "orphaned" ? wanted : undefined;
  return (
    <Await loaded={useCall("history", { top, only })}>
      {({ counts, batches, hasMore }) => (
        <>
          <div class="toolbar filters">
            <ChoiceField
              label="Show"
              initial={only ?? ""}
              onChange={(chosen) => adjust({ only: chosen })}
              choices={[
                ["", `All (${whole(counts.all)})`],
                ["agents", `By agents (${whole(counts.agents)})`],
                ["orphaned", `Without a subject (${whole(counts.orphaned)})`],
              ]}
            />
            {counts.agents > 0 && (
              <Button class="end" run={() => askToUndoAgents(counts.agents)}>
                Undo the agents’
              </Button>
            )}
          </div>
          {batches.length === 0 ? (
            <Empty title={only ? "No such decisions" : "No decisions yet"}>
              Each one is listed here, and can be undone.
            </Empty>
          ) : (
            <ul class="scroll plain lines history" aria-label="Decisions">
              {batches.map((one) => (
                <BatchRow key={one.first[0].id} {...one} />
              ))}
              {hasMore && (
                <li>
                  <Button run={() => setTop(top + PAGE)}>Show earlier decisions</Button>
                </li>
              )}
            </ul>
          )}
        </>
      )}
    </Await>
  );
}
