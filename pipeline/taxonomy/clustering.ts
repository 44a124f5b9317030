import type { LabelMatrices } from "./label-matrices.js";

/** One step of a dendrogram. Labels are numbered from 0, and the cluster that step s makes is labelCount + s. */
export interface Merge {
  left: number;
  right: number;
  /** The mean similarity between the members of the two. */
  similarity: number;
}

/** Each label is compared with its nearest only. Its similarity to the others counts as 0. */
const NEIGHBOURS = 50;

/** Clusters labels on the cosine LL[i][j] / √(LL[i][i] · LL[j][j]). Labels that never meet stay in separate trees. */
export function clusterLabels(matrices: LabelMatrices): Merge[] {
  const { uses } = matrices;
  const similarities = Array.from(uses, () => new Map<number, number>());
  const rowOf = matrices.coOccurrences();
  for (let label = 0; label < uses.length; label++) {
    const cosines = rowOf(label);
    for (const other of cosines.touched) cosines.values[other] /= Math.sqrt(uses[label] * uses[other]);
    for (const other of cosines.top(NEIGHBOURS, (index) => index !== label)) {
      similarities[label].set(other, cosines.values[other]);
      similarities[other].set(label, cosines.values[other]);
    }
  }
  return averageLinkage(similarities);
}

/**
 * Average linkage on a sparse, symmetric matrix, by following chains of nearest neighbours until two are each other's.
 * That gives the usual dendrogram without ever searching all pairs. A step comes after the steps that it builds on.
 */
export function averageLinkage(similarities: ReadonlyMap<number, number>[]): Merge[] {
  // A cluster lives in the place of one of its members, and holds the summed similarity to each other cluster.
  const sums = similarities.map((row) => new Map(row));
  const sizes = sums.map(() => 1);
  const names = sums.map((_, label) => label);
  const mean = (place: number, other: number, sum: number): number => sum / (sizes[place] * sizes[other]);
  const merges: Merge[] = [];

  const merge = (first: number, second: number, similarity: number): void => {
    const [kept, gone] = sums[first].size >= sums[second].size ? [first, second] : [second, first];
    for (const [other, sum] of sums[gone]) {
      sums[other].delete(gone);
      if (other === kept) continue;
      const total = sum + (sums[kept].get(other) ?? 0);
      sums[kept].set(other, total);
      sums[other].set(kept, total);
    }
    sums[gone].clear();
    sizes[kept] += sizes[gone];
    merges.push({ left: names[first], right: names[second], similarity });
    names[kept] = sums.length + merges.length - 1;
  };

  for (let seed = 0; seed < sums.length; seed++) {
    const chain: number[] = [];
    while (chain.length > 0 || sums[seed].size > 0) {
      const place = chain.pop() ?? seed;
      const previous = chain.at(-1);
      // The previous link wins a tie, or the chain could go round for ever.
      let nearest = previous ?? -1;
      let best = previous === undefined ? -1 : mean(place, previous, sums[place].get(previous) ?? 0);
      for (const [other, sum] of sums[place]) {
        if (mean(place, other, sum) <= best * (1 + 1e-12)) continue;
        nearest = other;
        best = mean(place, other, sum);
      }
      if (nearest === previous) merge(chain.pop() as number, place, best);
      else if (nearest >= 0) chain.push(place, nearest);
    }
  }
  return merges;
}
