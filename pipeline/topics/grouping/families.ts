import { groupBy } from "../../collections.js";

/** A top concept and the tags that Algorithm 1 takes up to it, itself among them. Tags are topic numbers. */
export interface Family {
  top: number;
  tags: number[];
}

/** What the taxonomy and the decisions say of each tag. */
export interface TagRelations {
  /** Algorithm 1's answers: several where there are several parents or a cycle. */
  highest: readonly (readonly number[])[];
  /** The tag itself and every tag above it. */
  ancestors: readonly (readonly number[])[];
  /** The tag under which a person has put it. The two are never parted. */
  accepted: readonly (number | undefined)[];
  /** The tags that a person has said it is not under. No weak grouping puts it under one of them. */
  rejected: readonly (readonly number[])[];
}

/**
 * Takes each tag to its highest ancestor, then stops the walk below the largest top concept for as long as there are
 * fewer than `least` families or one holds more than `mostTags`.
 */
export function familiesOf(
  relations: TagRelations,
  weights: ArrayLike<number>,
  { least, mostTags }: { least: number; mostTags: number },
): Family[] {
  const anchors = relations.highest.map((_, tag) => anchorOf(tag, relations.accepted));
  const gather = (tags: number[], highest: (tag: number) => readonly number[]): Family[] => {
    const topOf = (tag: number): number =>
      highest(anchors[tag]).toSorted((a, b) => weights[b] - weights[a] || a - b)[0] ?? anchors[tag];
    // A top concept that a person has put elsewhere takes its family along.
    const groups = groupBy(tags, (tag) => anchors[topOf(tag)]);
    return [...groups].map(([top, members]) => ({ top, tags: members }));
  };

  const open = gather([...anchors.keys()], (tag) => relations.highest[tag]);
  const closed: Family[] = [];
  const above = relations.ancestors.map((ancestors) => new Set(ancestors));
  while (open.length > 0) {
    open.sort((a, b) => a.tags.length - b.tags.length || b.top - a.top);
    const { top, tags } = open[open.length - 1];
    if (tags.length <= mostTags && open.length + closed.length >= least) break;
    open.pop();
    closed.push({ top, tags: tags.filter((tag) => anchors[tag] === top) });
    const below = new Set(tags.filter((tag) => anchors[tag] !== top));
    open.push(...gather([...below], highestAmong(below, above)));
  }
  return [...closed, ...open].sort((a, b) => a.top - b.top);
}

function anchorOf(tag: number, accepted: TagRelations["accepted"]): number {
  const path = [tag];
  for (let parent = accepted[tag]; parent !== undefined; parent = accepted[parent]) {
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
