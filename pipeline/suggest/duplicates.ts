import type { DenseRows } from "../maths/dense.js";
import { closeApis, subjectAt } from "./similar.js";
import type { Neighbour, TextIndex } from "./text/text-index.js";

/** Every member is at least as close to the centre as was asked. */
export interface DuplicateGroup {
  centre: number;
  members: Neighbour[];
}

const NEIGHBOURS = 12;

/**
 * Groups of APIs with nearly the same text, the tightest first. Each API is compared only with its few nearest
 * neighbours. Groups are stars around a centre: joining every close pair would chain unlike APIs together.
 */
export function duplicateGroups(index: TextIndex, leastSimilarity: number, senses?: DenseRows): DuplicateGroup[] {
  const { apiCount } = index;
  const close = Array.from({ length: apiCount }, () => new Map<number, number>());
  for (let api = 0; api < apiCount; api++) {
    for (const { api: other, similarity } of closeApis(index, subjectAt(index, api, [], senses), NEIGHBOURS)) {
      // Equal texts must reach a threshold of 1, in spite of rounding.
      if (similarity < leastSimilarity - 1e-5) continue;
      close[api].set(other, similarity);
      close[other].set(api, similarity);
    }
  }

  const pull = close.map((others) => [...others.values()].reduce((sum, similarity) => sum + similarity, 0));
  const taken = new Uint8Array(apiCount);
  const groups: DuplicateGroup[] = [];
  for (const centre of [...close.keys()].sort((a, b) => pull[b] - pull[a])) {
    if (taken[centre]) continue;
    const members = [...close[centre]].filter(([api]) => !taken[api]).map(([api, similarity]) => ({ api, similarity }));
    if (members.length === 0) continue;
    taken[centre] = 1;
    for (const { api } of members) taken[api] = 1;
    groups.push({ centre, members: members.sort((a, b) => b.similarity - a.similarity || a.api - b.api) });
  }
  return groups.sort((a, b) => meanSimilarity(b) - meanSimilarity(a) || a.centre - b.centre);
}

export function meanSimilarity({ members }: DuplicateGroup): number {
  return members.reduce((sum, { similarity }) => sum + similarity, 0) / members.length;
}
