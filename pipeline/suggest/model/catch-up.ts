import { groupBy } from "../../collections.js";
import type { Lesson } from "./corrections.js";
import type { Tagging } from "./tagging.js";

export interface CaughtUp {
  /** The current tagging in the model's own tags. Those that it was not trained on come after them. */
  tagging: Tagging;
  lessons: Lesson[];
  /** By the model's tag, the current one. Merged tags share one, and a removed tag has none. */
  currentOf: (number | undefined)[];
}

/** Restates what has changed since a model was trained. `successors` gives the current tag for each trained one. */
export function catchUp(trained: Tagging, current: Tagging, successors: (number | undefined)[]): CaughtUp {
  const currentOf = [...successors];
  const labels = [...trained.labels];
  const formerOf = groupBy(successors.keys(), (tag) => successors[tag]);
  const lessons: Lesson[] = [];

  const tags = trained.tags.map((before, api) => {
    const now = current.tags[api];
    const kept = before.filter((tag) => now.includes(successors[tag] ?? -1));
    for (const tag of now.filter((added) => !kept.some((old) => successors[old] === added))) {
      if (!formerOf.has(tag)) {
        formerOf.set(tag, [currentOf.push(tag) - 1]);
        labels.push(current.labels[tag]);
      }
      const [own] = formerOf.get(tag) as number[];
      kept.push(own);
      lessons.push({ api, tag: own, accepted: true });
    }
    return kept;
  });

  const rejected = current.rejected.map((now, api) => {
    const own = now.length ? now.flatMap((tag) => formerOf.get(tag) ?? []) : now;
    for (const tag of own) if (!trained.rejected[api].includes(tag)) lessons.push({ api, tag, accepted: false });
    return own;
  });
  return { tagging: { labels, tags, rejected }, lessons, currentOf };
}
