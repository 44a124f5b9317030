import { type DenseRows, normaliseRows, pickRows } from "../../maths/dense.js";
import { clusterSums, kMeans } from "../../maths/k-means.js";
import { spectralRows } from "../../maths/spectral.js";

/** The commonest tags are the landmarks, which stand for what the catalogue is about. */
const LANDMARKS_PER_SUBJECT = 12;
/** A tag is tied to this share of a subject's landmarks. */
const TIED_SHARE = 0.5;
/** Rarer tags than these say too little to be worth their time. */
const [MOST_TIED, MOST_CLUSTERED] = [3000, 1200];
const TRIES = 10;

/** The centres of at most `count` subjects among some tags, of which the most used come first. */
export function findSubjects(profiles: DenseRows, weights: number[], tags: number[], count: number): DenseRows {
  const rows = pickRows(profiles, tags.slice(0, MOST_TIED));
  const landmarks = { ...rows, height: Math.min(rows.height, LANDMARKS_PER_SUBJECT * count) };
  const ties = Math.max(2, Math.round((TIED_SHARE * landmarks.height) / count));
  const embedded = spectralRows(rows, landmarks, ties, count);
  const clustered = tags.slice(0, MOST_CLUSTERED).map((tag) => weights[tag]);
  const clusters = kMeans({ ...embedded, height: clustered.length }, clustered, count, TRIES);
  return normaliseRows(pickRows(clusterSums(rows, clustered, clusters, count), [...new Set(clusters)]));
}
