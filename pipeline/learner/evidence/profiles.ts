import { Accumulator } from "../../maths/accumulator.js";
import { RowWriter, type SparseRows, transpose } from "../../maths/sparse.js";
import type { Terms } from "./terms.js";

/** Every noun phrase of the texts, in reading order. */
export interface Mentions {
  terms: Int32Array;
  documents: Int32Array;
  /** Which of the common word sequences lies between it and the phrase before, or -1. */
  sequences: Int32Array;
  /** The numbers of the nearest words on the left and on the right, articles aside. */
  left: Int32Array;
  right: Int32Array;
}

/** Each term's most telling contexts of three sorts, as unit vectors of positive pointwise mutual information. */
export type Profiles = Record<"documents" | "nearby" | "wording", SparseRows & { width: number }>;

const CONTEXTS_KEPT = 48;
const NEARBY_PHRASES = 4;

/** For each term, the positions of the phrases that end in it. */
export function postingsOf(mentions: Mentions, { shorter }: Terms): SparseRows {
  const endings = new RowWriter();
  for (const longest of mentions.terms) {
    for (let term = longest; term >= 0; term = shorter[term]) endings.add(term, 1);
    endings.endRow();
  }
  return transpose(endings.finish(), shorter.length);
}

export function buildProfiles(mentions: Mentions, terms: Terms): Profiles {
  const { starts, columns: positions } = postingsOf(mentions, terms);
  const heads = mentions.terms.map((longest) => {
    let head = longest;
    while (terms.shorter[head] >= 0) head = terms.shorter[head];
    return head;
  });
  const sizeOf = (numbers: Int32Array): number => numbers.reduce((most, number) => Math.max(most, number), 0) + 1;

  const profile = (width: number, addContexts: (position: number, counts: Accumulator) => void): Profiles["nearby"] => {
    const counts = new Accumulator(width);
    for (let position = 0; position < heads.length; position++) addContexts(position, counts);
    const totals = counts.values.slice();
    const grandTotal = totals.reduce((sum, count) => sum + count, 0);
    const rows = new RowWriter();
    for (let term = 0; term < terms.keys.length; term++) {
      counts.clear();
      for (let entry = starts[term]; entry < starts[term + 1]; entry++) addContexts(positions[entry], counts);
      writeTellingContexts(counts, totals, grandTotal, rows);
    }
    return { width, ...rows.finish() };
  };

  return {
    documents: profile(sizeOf(mentions.documents), (position, counts) => counts.add(mentions.documents[position], 1)),
    nearby: profile(terms.keys.length, (position, counts) => {
      for (let other = position - NEARBY_PHRASES; other <= position + NEARBY_PHRASES; other++) {
        if (other !== position && mentions.documents[other] === mentions.documents[position])
          counts.add(heads[other], 1);
      }
    }),
    wording: profile(2 * Math.max(sizeOf(mentions.left), sizeOf(mentions.right)), (position, counts) => {
      counts.add(2 * mentions.left[position], 1);
      counts.add(2 * mentions.right[position] + 1, 1);
    }),
  };
}

function writeTellingContexts(counts: Accumulator, totals: Float64Array, grandTotal: number, rows: RowWriter): void {
  const { touched, values } = counts;
  const total = touched.reduce((sum, context) => sum + values[context], 0);
  for (const context of touched) {
    const count = values[context];
    // A context that only this term has ties it to nothing. Chance meetings are damped by their low count.
    values[context] =
      count < totals[context] ? Math.log((count * grandTotal) / (total * totals[context])) * Math.log1p(count) : 0;
  }
  const kept = counts.top(CONTEXTS_KEPT, (context) => values[context] > 0);
  const length = Math.sqrt(kept.reduce((sum, context) => sum + values[context] ** 2, 0));
  for (const context of kept) rows.add(context, values[context] / length);
  rows.endRow();
}
