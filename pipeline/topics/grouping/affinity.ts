import { type Corpus, type Rows, transpose } from "../corpus.js";

/** For each tag, how alike its nearest tags are, from 0 to 1. Symmetric. */
export type Affinity = Map<number, number>[];

const PROFILE_WORDS = 150;
const NEIGHBOURS = 60;

/** The mean of two cosines: between the tags' sets of APIs, and between the words that mark their descriptions. */
export function tagAffinity(corpus: Corpus): Affinity {
  const tagCount = corpus.labels.length;
  const documentsOf = transpose(corpus.documentLabels, tagCount);
  const documentCounts = Float64Array.from(
    corpus.labels,
    (_, tag) => documentsOf.start[tag + 1] - documentsOf.start[tag],
  );
  const profiles = wordProfiles(corpus, documentsOf);
  const holders = transpose(profiles, corpus.vocabulary.length);
  const affinity: Affinity = corpus.labels.map(() => new Map());
  const scores = new Float64Array(tagCount);

  for (let tag = 0; tag < tagCount; tag++) {
    countColumns(corpus.documentLabels, documentsOf, tag, scores);
    for (let other = 0; other < tagCount; other++)
      scores[other] /= Math.sqrt(documentCounts[tag] * documentCounts[other]);
    for (let own = profiles.start[tag]; own < profiles.start[tag + 1]; own++) {
      const word = profiles.values[own];
      for (let use = holders.start[word]; use < holders.start[word + 1]; use++) {
        scores[holders.values[use]] += profiles.weights[own] * profiles.weights[holders.positions[use]];
      }
    }
    scores[tag] = 0;
    for (const other of largest(scores, NEIGHBOURS)) {
      affinity[tag].set(other, scores[other] / 2);
      affinity[other].set(tag, scores[other] / 2);
    }
  }
  return affinity;
}

/** A unit vector for each tag, of the words that its descriptions use more than the whole catalogue does. */
function wordProfiles({ words, vocabulary, labels }: Corpus, documentsOf: Rows): Rows & { weights: Float64Array } {
  const overall = new Float64Array(vocabulary.length);
  for (let entry = 0; entry < words.values.length; entry++)
    overall[words.values[entry]] += 1 / (words.start.length - 1);
  const start = new Int32Array(labels.length + 1);
  const values = new Int32Array(labels.length * PROFILE_WORDS);
  const weights = new Float64Array(values.length);
  const scores = new Float64Array(vocabulary.length);

  let end = 0;
  for (let tag = 0; tag < labels.length; tag++) {
    const size = documentsOf.start[tag + 1] - documentsOf.start[tag];
    countColumns(words, documentsOf, tag, scores);
    // Among many descriptions, a word seen once is noise.
    const least = size < 10 ? 1 : 2;
    for (let word = 0; word < scores.length; word++) {
      const count = scores[word];
      scores[word] = count < least ? 0 : count * Math.log(count / (size * overall[word]));
    }
    const marking = largest(scores, PROFILE_WORDS);
    const total = marking.reduce((sum, word) => sum + scores[word], 0);
    for (const word of marking) {
      values[end] = word;
      weights[end++] = Math.sqrt(scores[word] / total);
    }
    start[tag + 1] = end;
  }
  return { start, values: values.subarray(0, end), weights };
}

/** Sets `counts` to the number of the tag's documents whose row holds each value. */
function countColumns(rows: Rows, documentsOf: Rows, tag: number, counts: Float64Array): void {
  counts.fill(0);
  for (let use = documentsOf.start[tag]; use < documentsOf.start[tag + 1]; use++) {
    const document = documentsOf.values[use];
    for (let position = rows.start[document]; position < rows.start[document + 1]; position++)
      counts[rows.values[position]]++;
  }
}

/** The positions of the largest positive scores, largest first. */
export function largest(scores: Float64Array, count: number): number[] {
  let best: number[] = [];
  let least = 0;
  const trim = (): number[] => best.sort((a, b) => scores[b] - scores[a] || a - b).slice(0, count);
  for (let position = 0; position < scores.length; position++) {
    if (!(scores[position] > least) || best.push(position) < 2 * count) continue;
    best = trim();
    least = scores[best[count - 1]];
  }
  return trim();
}
