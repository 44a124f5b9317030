import { type DenseRows, normaliseRows, pickRows } from "../../maths/dense.js";
import { clusterSums, kMeans } from "../../maths/k-means.js";
import { spectralRows } from "../../maths/spectral.js";
import { type TagSpace, weightOf } from "./tag-space.js";

/** Subjects are found among the commonest tags. */
const MOST_CLUSTERED = 1500;

/** The centres of at most `count` subjects among some tags, of which the most used come first. */
export function findSubjects({ profiles, matrices }: TagSpace, tags: readonly number[], count: number): DenseRows {
  const core = tags.slice(0, MOST_CLUSTERED);
  const rows = pickRows(profiles, core);
  const weights = core.map((tag) => weightOf(matrices.uses[tag]));
  const neighbours = Math.ceil((0.5 * core.length) / count) + 1;
  const clusters = kMeans(spectralRows(rows, neighbours, count), weights, count, 5);
  return normaliseRows(pickRows(clusterSums(rows, weights, clusters, count), [...new Set(clusters)]));
}
