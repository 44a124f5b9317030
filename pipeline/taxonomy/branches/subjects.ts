import { type DenseRows, denseRow, normaliseRows, pickRows, rowProducts } from "../../maths/dense.js";
import { clusterSums, kMeans } from "../../maths/k-means.js";
import { spectralRows } from "../../maths/spectral.js";
import { averageLinkage } from "../clustering.js";
import { swapClusters } from "./swaps.js";

/** The commonest tags are the landmarks, which stand for what the catalogue is about. */
const LANDMARKS_PER_SUBJECT = 12;
/** A tag is tied to this share of a subject's landmarks. */
const TIED_SHARE = 0.5;
/** Rarer tags than these say too little to be worth their time. */
const [MOST_TIED, MOST_CLUSTERED] = [3000, 1200];
const TRIES = 8;

/** With fewer tags than this to a subject, there are no chains of neighbours to follow. */
const FEW_PER_SUBJECT = 4;
/** Among few tags, groups with this mean cosine are one subject, though there is room for two. */
const ALIKE = 0.35;

/** The centres of at most `count` subjects among some tags, of which the most used come first. */
export function findSubjects(profiles: DenseRows, weights: number[], tags: number[], count: number): DenseRows {
  const rows = pickRows(profiles, tags.slice(0, MOST_TIED));
  const own = tags.slice(0, MOST_CLUSTERED).map((tag) => weights[tag]);
  const clusters = tags.length < FEW_PER_SUBJECT * count ? byLinkage(rows, count) : bySpectrum(rows, own, count);
  return normaliseRows(pickRows(clusterSums(rows, own, clusters, own.length), [...new Set(clusters)]));
}

function bySpectrum(rows: DenseRows, weights: number[], count: number): Int32Array {
  const landmarks = { ...rows, height: Math.min(rows.height, LANDMARKS_PER_SUBJECT * count) };
  const ties = Math.max(2, Math.round((TIED_SHARE * landmarks.height) / count));
  const cosines = rowProducts(rows, landmarks);
  const height = weights.length;
  const clusters = kMeans({ ...spectralRows(cosines, ties, count), height }, weights, count, TRIES);
  swapClusters({ ...rows, height }, weights, cosines, clusters, count);
  return clusters;
}

/** Only the most alike are joined, so tags that are subjects already stay apart. */
function byLinkage(rows: DenseRows, count: number): Int32Array {
  const cosines = rowProducts(rows, rows);
  const clusters = Int32Array.from({ length: rows.height }, (_, row) => row);
  // Linkage needs positive similarities.
  const others = (row: number) => Array.from(denseRow(cosines, row), (cosine, other) => [other, 2 + cosine] as const);
  const merges = averageLinkage(Array.from(clusters, (row) => new Map(others(row).toSpliced(row, 1))));
  const member = (node: number): number => (node < rows.height ? node : member(merges[node - rows.height].left));
  for (const [step, { left, right, similarity }] of merges.toSorted((a, b) => b.similarity - a.similarity).entries()) {
    if (rows.height - step <= count && similarity < 2 + ALIKE) break;
    const [kept, gone] = [clusters[member(left)], clusters[member(right)]];
    for (const [row, cluster] of clusters.entries()) if (cluster === gone) clusters[row] = kept;
  }
  return clusters;
}
