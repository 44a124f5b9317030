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
    const fits = new Float32Array(clusters.length);
    clusters.forEach((cluster, row) => {
      fits[row] = others.values[row * count + cluster];
      others.values[row * count + cluster] = -2;
    });
    const next = highestColumns(others);
    const losses = new Float64Array(count);
    clusters.forEach((cluster, row) => {
      losses[cluster] += fits[row] - others.values[row * count + next[row]];
    });
    const gone = losses.indexOf(Math.min(...losses));

    const gains = new Float64Array(cosines.width);
    clusters.forEach((cluster, row) => {
      if (cluster !== gone) addExcess(gains, denseRow(cosines, row), fits[row]);
    });
    const founder = gains.indexOf(Math.max(...gains));
    if (CENTRING_GAIN * gains[founder] <= losses[gone]) return;
    clusters.forEach((cluster, row) => {
      if (cluster === gone) clusters[row] = next[row];
      else if (cosines.values[row * cosines.width + founder] > fits[row]) clusters[row] = gone;
    });
  }
}

function addExcess(sums: Float64Array, values: Float32Array, floor: number): void {
  for (let at = 0; at < values.length; at++) if (values[at] > floor) sums[at] += values[at] - floor;
}
