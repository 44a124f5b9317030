import type { VNode } from "preact";
import type { Proposal } from "../../actions/proposals.js";
import type { OutputOf } from "../../server/workbench/calls.js";
import { shareOf } from "../../text/count.js";
import { Meter, Slider } from "../parts/controls.js";
import { ChoiceField } from "../parts/fields.js";
import { decimal } from "../parts/format.js";
import { Await, Empty } from "../parts/states.js";
import type { Fetched } from "../shell/project.js";
import { adjust } from "../shell/route.js";
import { QueueList } from "./queue-list.js";
import type { Queue } from "./use-queue.js";

export const TYPES: [Proposal["type"], string][] = [
  ["is-a", "Parents"],
  ["same", "Merges"],
  ["concept", "New concepts"],
  ["link", "Links"],
  ["tag", "Tags"],
];

interface QueuePaneProps {
  loaded: Fetched<OutputOf<"review">>;
  queue: Queue;
  type?: string;
  threshold: number;
}

function Progress({ taggings, reviewed }: OutputOf<"review">["progress"]): VNode | null {
  if (taggings === 0) return null;
  return (
    <p class="toolbar count progress" title="A tagging is reviewed once a person has placed its concept, or gave it">
      <Meter share={reviewed / taggings} />
      {`${shareOf(reviewed, taggings, "tagging")} reviewed`}
    </p>
  );
}

export function QueuePane({ loaded, queue, type = "", threshold }: QueuePaneProps): VNode {
  const show = (chosen: string) => {
    queue.select();
    adjust({ queue: chosen });
  };
  return (
    <>
      <div class="toolbar filters">
        <ChoiceField label="Show" initial={type} choices={[["", "All"], ...TYPES]} onChange={show} />
        <Slider
          label="Threshold τ: the least probability shown"
          before={`τ ${decimal(threshold)}`}
          value={threshold}
          onInput={(tau) => adjust({ tau })}
        />
      </div>
      <Await loaded={loaded}>
        {({ progress }) => (
          <>
            <Progress {...progress} />
            {queue.current ? (
              <QueueList {...queue} />
            ) : (
              <Empty title="Nothing to review">Lower τ to see less likely ones.</Empty>
            )}
          </>
        )}
      </Await>
    </>
  );
}
