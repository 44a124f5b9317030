import { seededRandom } from "../collections.js";
import { addDenseRow, type DenseRows, denseRows, normaliseRows, pickRows, rowProduct, rowProducts } from "./dense.js";

const MOST_ROUNDS = 10;

/** The column of each row's highest value. */
export function highestColumns({ width, height, values }: DenseRows): Int32Array {
  const best = new Int32Array(height);
  for (let row = 0; row < height; row++) {
    for (let column = 1, first = row * width; column < width; column++) {
      if (values[first + column] > values[first + best[row]]) best[row] = column;
    }
  }
  return best;
}

/** The weighted sum of each cluster's rows. A row of a negative cluster is in none. */
export function clusterSums(rows: DenseRows, weights: ArrayLike<number>, clusters: ArrayLike<number>, count: number) {
  const sums = denseRows(count, rows.width);
  for (let row = 0; row < rows.height; row++) {
    if (clusters[row] >= 0) addDenseRow(sums, clusters[row], rows, row, weights[row]);
  }
  return sums;
}

/** Spherical k-means of unit rows: each row's cluster in the tightest of some seeded tries. A cluster may end empty. */
export function kMeans(rows: DenseRows, weights: readonly number[], count: number, tries: number): Int32Array {
  const random = seededRandom(count);
  let best = { clusters: new Int32Array(rows.height) as Int32Array, tightness: -1 };
  for (let attempt = 0; attempt < tries; attempt++) {
    let clusters = highestColumns(rowProducts(rows, spreadSeeds(rows, weights, count, random)));
    for (let round = 0, moved = true; moved && round < MOST_ROUNDS; round++) {
      const next = highestColumns(rowProducts(rows, normaliseRows(clusterSums(rows, weights, clusters, count))));
      moved = next.some((cluster, row) => cluster !== clusters[row]);
      clusters = next;
    }
    const sums = clusterSums(rows, weights, clusters, count);
    let tightness = 0;
    for (let cluster = 0; cluster < count; cluster++) tightness += Math.sqrt(rowProduct(sums, cluster, sums, cluster));
    if (tightness > best.tightness) best = { clusters, tightness };
  }
  return best.clusters;
}

/** k-means++: a row is drawn with odds that grow with its distance from those drawn before. */
function spreadSeeds(rows: DenseRows, weights: readonly number[], count: number, random: () => number): DenseRows {
  const odds = Float64Array.from(weights);
  const seeds = Array.from({ length: count }, () => {
    let left = random() * odds.reduce((sum, each) => sum + each, 0);
    let seed = 0;
    for (; seed < odds.length - 1 && left >= odds[seed]; seed++) left -= odds[seed];
    for (let row = 0; row < odds.length; row++) {
      odds[row] = Math.min(odds[row], weights[row] * (1 - rowProduct(rows, seed, rows, row)) ** 2);
    }
    return seed;
  });
  return pickRows(rows, seeds);
}
