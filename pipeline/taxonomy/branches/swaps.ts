import { type DenseRows, denseRow, normaliseRows, rowProducts } from "../../maths/dense.js";
import { clusterSums, highestColumns } from "../../maths/k-means.js";

const MOST_SWAPS = 6;
/** A landmark fits its tags less well than their centre will. */
const CENTRING_GAIN = 1.5;

/**
 * Gives the place of the cluster that its rows would miss least to the landmark that would bring others closest, while
 * that gains more than it loses. So two large subjects that are alike share a branch, and a small distinct one gets its
 * own. `cosines` has a column for each landmark. Changes `clusters` in place.
 */
export function swapClusters(
  rows: DenseRows,
  weights: number[],
  cosines: DenseRows,
  clusters: Int32Array,
  count: number,
) {
  for (let swap = 0; swap < MOST_SWAPS; swap++) {
    const others = rowProducts(rows, normaliseRows(clusterSums(rows, weights, clusters, count)));
    const fits = Float32Array.from(clusters, (cluster, row) => denseRow(others, row)[cluster]);
    for (const [row, cluster] of clusters.entries()) denseRow(others, row)[cluster] = -2;
    const next = highestColumns(others);
    const losses = new Float64Array(count);
    for (const [row, cluster] of clusters.entries()) losses[cluster] += fits[row] - denseRow(others, row)[next[row]];
    const gone = losses.indexOf(Math.min(...losses));

    const gains = new Float64Array(cosines.width);
    for (const [row, cluster] of clusters.entries()) {
      if (cluster === gone) continue;
      const own = denseRow(cosines, row);
      for (let landmark = 0; landmark < own.length; landmark++)
        gains[landmark] += Math.max(0, own[landmark] - fits[row]);
    }
    const founder = gains.indexOf(Math.max(...gains));
    if (CENTRING_GAIN * gains[founder] <= losses[gone]) return;
    for (const [row, cluster] of clusters.entries()) {
      if (cluster === gone) clusters[row] = next[row];
      else if (denseRow(cosines, row)[founder] > fits[row]) clusters[row] = gone;
    }
  }
}
