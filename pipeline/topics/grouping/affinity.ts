import { Accumulator, RowWriter, rowOf, type SparseRows, transpose } from "../../maths/sparse.js";
import type { Corpus } from "../corpus.js";

/** For each tag, how alike its nearest tags are, from 0 to 1. Symmetric. */
export type Affinity = Map<number, number>[];

const PROFILE_WORDS = 150;
const NEIGHBOURS = 60;

/** The mean of two cosines: between the tags' sets of APIs, and between the words that mark their descriptions. */
export function tagAffinity(corpus: Corpus): Affinity {
  const tagsOf = presence(corpus.documentLabels);
  const documentsOf = transpose(tagsOf, corpus.labels.length);
  const uses = corpus.labels.map((_, tag) => rowOf(documentsOf, tag).columns.length);
  const profiles = wordProfiles(corpus, documentsOf);
  const tagsOfWord = transpose(profiles, corpus.vocabulary.length);
  const affinity: Affinity = uses.map(() => new Map());
  const cosines = new Accumulator(uses.length);

  for (let tag = 0; tag < uses.length; tag++) {
    cosines.clear();
    cosines.addProduct(rowOf(documentsOf, tag), tagsOf);
    for (const other of cosines.touched) cosines.values[other] /= Math.sqrt(uses[tag] * uses[other]);
    cosines.addProduct(rowOf(profiles, tag), tagsOfWord);
    for (const other of cosines.top(NEIGHBOURS, (index) => index !== tag)) {
      affinity[tag].set(other, cosines.values[other] / 2);
      affinity[other].set(tag, cosines.values[other] / 2);
    }
  }
  return affinity;
}

/** A unit vector for each tag, of the words that its descriptions use more than the whole catalogue does. */
function wordProfiles({ words, vocabulary, labels }: Corpus, documentsOf: SparseRows): SparseRows {
  const wordsOf = presence(words);
  const documentCount = words.starts.length - 1;
  const overall = new Int32Array(vocabulary.length);
  for (let entry = 0; entry < words.columns.length; entry++) overall[words.columns[entry]]++;
  const profiles = new RowWriter();
  const counts = new Accumulator(vocabulary.length);
  const scores = counts.values;

  for (let tag = 0; tag < labels.length; tag++) {
    const documents = rowOf(documentsOf, tag);
    const share = documents.columns.length / documentCount;
    // Among many descriptions, a word seen once is noise.
    const least = documents.columns.length < 10 ? 1 : 2;
    counts.clear();
    counts.addProduct(documents, wordsOf);
    for (const word of counts.touched) {
      scores[word] *= scores[word] < least ? 0 : Math.log(scores[word] / (share * overall[word]));
    }
    const marking = counts.top(PROFILE_WORDS, (word) => scores[word] > 0);
    const total = marking.reduce((sum, word) => sum + scores[word], 0);
    for (const word of marking) profiles.add(word, Math.sqrt(scores[word] / total));
    profiles.endRow();
  }
  return profiles.finish();
}

function presence(counts: SparseRows): SparseRows {
  return { ...counts, values: new Float32Array(counts.values.length).fill(1) };
}
