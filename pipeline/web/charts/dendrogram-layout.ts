import type { Merge } from "../../taxonomy/clustering.js";

/** A tag, or a cluster of them. */
interface Fork {
  row: number;
  /** At which it was formed. A tag has none. */
  similarity?: number;
  /** The topic that all its tags are in, if there is one. */
  topic?: string;
}

export interface DendrogramLayout {
  /** The tags' numbers from top to bottom. */
  order: number[];
  branches: { from: Fork; to: Fork }[];
}

/** Places the tags so that no branches cross, with the commonest of each cluster first. Tags are numbered by use. */
export function layOutDendrogram(topics: (string | undefined)[], merges: Merge[]): DendrogramLayout {
  const members = topics.map((_, tag) => [tag]);
  const roots = new Set(members.keys());
  for (const { left, right } of merges) {
    roots.delete(left);
    roots.delete(right);
    roots.add(members.length);
    members.push([members[left], members[right]].sort((a, b) => a[0] - b[0]).flat());
  }
  const order = [...roots]
    .map((root) => members[root])
    .sort((a, b) => b.length - a.length || a[0] - b[0])
    .flat();

  const forks: Fork[] = topics.map((topic, tag) => ({ row: order.indexOf(tag), topic }));
  const branches = merges.flatMap(({ left, right, similarity }) => {
    const [first, second] = [forks[left], forks[right]];
    const to = {
      row: (first.row + second.row) / 2,
      similarity,
      topic: first.topic === second.topic ? first.topic : undefined,
    };
    forks.push(to);
    return [first, second].map((from) => ({ from, to }));
  });
  return { order, branches };
}
