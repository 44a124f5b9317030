import { transpose } from "../maths/sparse.js";
import type { Corpus } from "./corpus.js";

/**
 * CVB0's state, in memory that threads share.
 *
 * Documents and words are each cut into `shards` parts, which makes shards² blocks. Blocks that differ in both parts
 * have no count in common, so they can be swept at the same time. A visit is one document's entries in one block.
 * A document with one label never changes: it is counted once and has no visits.
 */
export interface Layout {
  shards: number;
  alpha: number;
  eta: number;
  /** A visit that moves less mass than this for each of its entries has settled, and rests for some sweeps. */
  calm: number;
  /** One number: how many times as far as its update γ moves in this sweep. */
  stride: Float64Array;
  /** For each block, the first visit of each of `KINDS`; the next number ends that run. */
  runStart: Int32Array;
  /**
   * Six numbers a visit: its first slot, its number of labels, its first entry, its last plus one, its first pair, and the
   * sweeps for which it still rests.
   */
  visits: Int32Array;
  /** Each visited entry's count. */
  counts: Int32Array;
  /** For each pair of a visited entry and a label of its document, the cell that it counts in, and its γ. */
  pairCells: Int32Array;
  gamma: Float64Array;
  /** N_kw, only for the (word, label) cells that occur. */
  cellCounts: Float64Array;
  /** N_dk and k, for each slot. */
  slotCounts: Float64Array;
  slotLabels: Int32Array;
  /** For each shard, its own copy of N_k + Vη. */
  totals: Float64Array[];
  /** For each shard, the token mass that has changed label. */
  moved: Float64Array;
}

/** The cells of word shard `s` and label `k` start at `start[s * labelCount + k]`. */
export interface CellIndex {
  start: Int32Array;
  words: Int32Array;
}

/** Visits with two labels, with three and with more, each of which has a loop of its own. */
export const KINDS = 3;
export const VISIT_SIZE = 6;

export const sharedIntegers = (length: number): Int32Array => new Int32Array(new SharedArrayBuffer(4 * length));
const sharedDoubles = (length: number): Float64Array => new Float64Array(new SharedArrayBuffer(8 * length));

/** How many values of γ each document needs. */
export function pairsPerDocument({ words, documentLabels }: Corpus): Float64Array {
  const pairs = new Float64Array(words.starts.length - 1);
  for (let document = 0; document < pairs.length; document++) {
    const arity = documentLabels.starts[document + 1] - documentLabels.starts[document];
    if (arity > 1) pairs[document] = arity * (words.starts[document + 1] - words.starts[document]);
  }
  return pairs;
}

/** Lays a corpus out, with every word shared equally among its document's labels. `shards` is a power of two. */
export function layOut(
  corpus: Corpus,
  shards: number,
  { alpha, eta, calm }: Pick<Layout, "alpha" | "eta" | "calm">,
): { layout: Layout; cells: CellIndex } {
  const pairs = pairsPerDocument(corpus);
  const pairCount = pairs.reduce((sum, count) => sum + count, 0);
  const documentCount = pairs.length;
  const slotCount = corpus.documentLabels.columns.length;
  const layout: Layout = {
    shards,
    alpha,
    eta,
    calm,
    stride: sharedDoubles(1),
    runStart: sharedIntegers(shards * shards * KINDS + 1),
    visits: sharedIntegers(documentCount * shards * VISIT_SIZE),
    counts: sharedIntegers(corpus.words.values.length),
    pairCells: sharedIntegers(pairCount),
    gamma: sharedDoubles(pairCount),
    cellCounts: sharedDoubles(pairCount + corpus.words.values.length),
    slotCounts: sharedDoubles(slotCount),
    slotLabels: sharedIntegers(slotCount),
    totals: Array.from({ length: shards }, () => sharedDoubles(corpus.labels.length)),
    moved: sharedDoubles(shards),
  };
  layout.slotLabels.set(corpus.documentLabels.columns);
  const firstPairs = planVisits(corpus, layout, cutDocuments(corpus, pairs, pairCount / shards, shards));
  const cells = fillCells(corpus, layout, firstPairs);

  const totals = layout.totals[0].fill(corpus.vocabulary.length * eta);
  for (let slot = 0; slot < slotCount; slot++) totals[layout.slotLabels[slot]] += layout.slotCounts[slot];
  for (const copy of layout.totals) copy.set(totals);
  return { layout, cells };
}

/** The documents of each shard and kind. Shards are stretches of equal work, so that their slots lie apart. */
function cutDocuments(
  { documentLabels }: Corpus,
  pairs: Float64Array,
  pairsPerShard: number,
  shards: number,
): number[][][] {
  const parts = Array.from({ length: shards }, () => Array.from({ length: KINDS }, (): number[] => []));
  let before = 0;
  for (let document = 0; document < pairs.length; document++) {
    if (pairs[document] === 0) continue;
    const arity = documentLabels.starts[document + 1] - documentLabels.starts[document];
    parts[Math.floor(before / pairsPerShard)][Math.min(arity - 2, KINDS - 1)].push(document);
    before += pairs[document];
  }
  return parts;
}

/** Writes the visits in the order in which they are swept. Returns the first pair of each document and word shard. */
function planVisits(corpus: Corpus, layout: Layout, parts: number[][][]): Int32Array {
  const { shards, visits, runStart, counts } = layout;
  const { words, documentLabels } = corpus;
  const firstPairs = new Int32Array((words.starts.length - 1) * shards);
  let [run, visit, entry, pair] = [0, 0, 0, 0];

  const addVisit = (document: number, wordShard: number): void => {
    const firstEntry = entry;
    for (let source = words.starts[document]; source < words.starts[document + 1]; source++) {
      if ((words.columns[source] & (shards - 1)) === wordShard) counts[entry++] = corpus.words.values[source];
    }
    const arity = documentLabels.starts[document + 1] - documentLabels.starts[document];
    visits[visit++] = documentLabels.starts[document];
    visits[visit++] = arity;
    visits[visit++] = firstEntry;
    visits[visit++] = entry;
    visits[visit++] = pair;
    visits[visit++] = 0;
    firstPairs[document * shards + wordShard] = pair;
    pair += arity * (entry - firstEntry);
  };

  for (const kinds of parts) {
    for (let wordShard = 0; wordShard < shards; wordShard++) {
      for (const documents of kinds) {
        for (const document of documents) addVisit(document, wordShard);
        runStart[++run] = visit;
      }
    }
  }
  return firstPairs;
}

/** Numbers the cells label by label, which needs no hashing, and adds up the first counts. */
function fillCells(corpus: Corpus, layout: Layout, firstPairs: Int32Array): CellIndex {
  const { shards, pairCells, gamma, cellCounts, slotCounts } = layout;
  const { words, documentLabels, labels } = corpus;
  const byLabel = transpose(documentLabels, labels.length);
  const cells = { start: new Int32Array(shards * labels.length + 1), words: new Int32Array(cellCounts.length) };
  const cellOfWord = new Int32Array(corpus.vocabulary.length).fill(-1);

  const addSlot = (document: number, label: number, wordShard: number, firstCell: number, nextCell: number): number => {
    const arity = documentLabels.starts[document + 1] - documentLabels.starts[document];
    const slot = documentLabels.columns.indexOf(label, documentLabels.starts[document]);
    let pair = firstPairs[document * shards + wordShard] + slot - documentLabels.starts[document];
    let freeCell = nextCell;
    for (let entry = words.starts[document]; entry < words.starts[document + 1]; entry++) {
      const word = words.columns[entry];
      if ((word & (shards - 1)) !== wordShard) continue;
      if (cellOfWord[word] < firstCell) {
        cells.words[freeCell] = word;
        cellOfWord[word] = freeCell++;
      }
      cellCounts[cellOfWord[word]] += words.values[entry] / arity;
      slotCounts[slot] += words.values[entry] / arity;
      if (arity === 1) continue;
      pairCells[pair] = cellOfWord[word];
      gamma[pair] = 1 / arity;
      pair += arity;
    }
    return freeCell;
  };

  for (let range = 0; range < shards * labels.length; range++) {
    const label = range % labels.length;
    const wordShard = (range - label) / labels.length;
    let end = cells.start[range];
    for (let use = byLabel.starts[label]; use < byLabel.starts[label + 1]; use++) {
      end = addSlot(byLabel.columns[use], label, wordShard, cells.start[range], end);
    }
    cells.start[range + 1] = end;
  }
  return cells;
}
