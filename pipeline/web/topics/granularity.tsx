import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { TopicEntry } from "../../actions/topics.js";
import { Button } from "../parts/button.js";
import { useCell } from "../shell/cell.js";
import { job, startRun } from "../shell/job.js";
import { status } from "../shell/project.js";

/** Sets the number of topics, from one to one for each tag. */
export function Granularity({ topics }: { topics: TopicEntry[] }): VNode {
  const [wanted, setWanted] = useState(topics.length);
  const isSet = useCell(status).value?.topics !== undefined;
  const isRunning = useCell(job)?.isRunning;
  const bounds = { min: 1, max: topics.reduce((sum, { tags }) => sum + tags.length, 0), value: wanted };
  const onInput = (event: Event) => setWanted((event.currentTarget as HTMLInputElement).valueAsNumber);
  const regroup = (event: Event) => {
    event.preventDefault();
    startRun({ topics: wanted });
  };
  return (
    <form class="row granularity" onSubmit={regroup}>
      <label class="slider">
        Topics
        <input type="range" aria-label="Granularity" {...bounds} onInput={onInput} />
      </label>
      <input type="number" aria-label="Number of topics" required {...bounds} onInput={onInput} />
      <button type="submit" disabled={isRunning || wanted === topics.length}>
        Regroup
      </button>
      {isSet && (
        <Button disabled={isRunning} title="Let the catalogue decide" run={() => startRun({ topics: null })}>
          Automatic
        </Button>
      )}
    </form>
  );
}
