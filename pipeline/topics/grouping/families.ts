import { groupBy } from "../../collections.js";

/** A top concept and the tags that Algorithm 1 takes up to it, itself among them. Tags are topic numbers. */
export interface Family {
  top: number;
  tags: number[];
}

export interface Hierarchy {
  /** Algorithm 1's answers for each tag: several where there are several parents or a cycle, none for a top concept. */
  highest: readonly (readonly number[])[];
  /** Every tag above each tag. Asked for only when a family has to be split. */
  ancestors: () => Promise<readonly (readonly number[])[]>;
  /** The tag under which a person has put a tag. The two are never parted. */
  accepted: ReadonlyMap<number, number>;
}

/**
 * Takes each tag to its highest ancestor, then stops the walk below the largest top concept for as long as there are
 * fewer than `least` families or one holds more than `mostTags`.
 */
export async function familiesOf(
  hierarchy: Hierarchy,
  weights: ArrayLike<number>,
  { least, mostTags }: { least: number; mostTags: number },
): Promise<Family[]> {
  const anchors = hierarchy.highest.map((_, tag) => anchorOf(tag, hierarchy.accepted));
  const gather = (tags: number[], highest: (tag: number) => readonly number[]): Family[] => {
    const topOf = (tag: number): number =>
      highest(anchors[tag]).toSorted((a, b) => weights[b] - weights[a] || a - b)[0] ?? anchors[tag];
    // A top concept that a person has put elsewhere takes its family along.
    const groups = groupBy(tags, (tag) => anchors[topOf(tag)]);
    return [...groups].map(([top, members]) => ({ top, tags: members }));
  };

  const open = gather([...anchors.keys()], (tag) => hierarchy.highest[tag]);
  const closed: Family[] = [];
  let above: Set<number>[] | undefined;
  while (open.length > 0) {
    open.sort((a, b) => a.tags.length - b.tags.length || b.top - a.top);
    const { top, tags } = open[open.length - 1];
    if (tags.length <= mostTags && open.length + closed.length >= least) break;
    open.pop();
    closed.push({ top, tags: tags.filter((tag) => anchors[tag] === top) });
    const below = new Set(tags.filter((tag) => anchors[tag] !== top));
    if (below.size === 0) continue;
    above ??= (await hierarchy.ancestors()).map((ancestors) => new Set(ancestors));
    open.push(...gather([...below], highestAmong(below, above)));
  }
  return [...closed, ...open].sort((a, b) => a.top - b.top);
}

function anchorOf(tag: number, accepted: ReadonlyMap<number, number>): number {
  const path = [tag];
  for (let parent = accepted.get(tag); parent !== undefined; parent = accepted.get(parent)) {
    if (path.includes(parent)) return Math.min(...path.slice(path.indexOf(parent)));
    path.push(parent);
  }
  return path[path.length - 1];
}

/** Algorithm 1 again, on part of the tags. */
function highestAmong(tags: Set<number>, above: Set<number>[]): (tag: number) => number[] {
  const isHighest = (tag: number): boolean =>
    [...above[tag]].every((other) => !tags.has(other) || above[other].has(tag));
  const highest = new Set([...tags].filter(isHighest));
  return (tag) => [...above[tag]].filter((ancestor) => highest.has(ancestor));
}
