import { Accumulator, IntList, type SparseRows, sortByRow } from "./sparse-rows.js";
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
export function postingsOf(mentions: Mentions, { shorter }: Terms): { starts: Int32Array; positions: Int32Array } {
  const [rows, positions] = [new IntList(), new IntList()];
  for (let position = 0; position < mentions.terms.length; position++) {
    for (let term = mentions.terms[position]; term >= 0; term = shorter[term]) {
      rows.push(term);
      positions.push(position);
    }
  }
  const { starts, order } = sortByRow(rows.toArray(), shorter.length);
  const unsorted = positions.toArray();
  return { starts, positions: order.map((entry) => unsorted[entry]) };
}

export function buildProfiles(mentions: Mentions, terms: Terms): Profiles {
  const { starts, positions } = postingsOf(mentions, terms);
  const heads = mentions.terms.map((longest) => {
    let head = longest;
    while (terms.shorter[head] >= 0) head = terms.shorter[head];
    return head;
  });
  const sizeOf = (numbers: Int32Array): number => numbers.reduce((most, number) => Math.max(most, number), 0) + 1;

  const profile = (width: number, addContexts: (position: number, counts: Accumulator) => void): Profiles["nearby"] => {
    const counts = new Accumulator(width);
    for (let position = 0; position < heads.length; position++) addContexts(position, counts);
    const total = counts.values.reduce((sum, count) => sum + count, 0);
    const shares = counts.values.map((count) => count / total);
    const totals = counts.values.slice();
    const [rowStarts, columns, values] = [new Int32Array(starts.length), new IntList(), [] as number[]];
    for (let term = 0; term < terms.keys.length; term++) {
      counts.clear();
      for (let entry = starts[term]; entry < starts[term + 1]; entry++) addContexts(positions[entry], counts);
      for (const [context, value] of tellingContexts(counts, shares, totals)) {
        columns.push(context);
        values.push(value);
      }
      rowStarts[term + 1] = columns.length;
    }
    return { width, starts: rowStarts, columns: columns.toArray(), values: Float32Array.from(values) };
  };

  return {
    documents: profile(sizeOf(mentions.documents), (position, counts) => counts.add(mentions.documents[position], 1)),
    nearby: profile(terms.keys.length, (position, counts) => {
      for (let other = position - NEARBY_PHRASES; other <= position + NEARBY_PHRASES; other++) {
        if (other !== position && mentions.documents[other] === mentions.documents[position]) counts.add(heads[other], 1);
      }
    }),
    wording: profile(2 * Math.max(sizeOf(mentions.left), sizeOf(mentions.right)), (position, counts) => {
      counts.add(2 * mentions.left[position], 1);
      counts.add(2 * mentions.right[position] + 1, 1);
    }),
  };
}

function tellingContexts({ touched, values }: Accumulator, shares: Float64Array, totals: Float64Array): number[][] {
  const total = touched.reduce((sum, context) => sum + values[context], 0);
  const telling: number[][] = [];
  for (const context of touched) {
    const count = values[context];
    const information = Math.log(count / total / shares[context]);
    // A context that only this term has ties it to nothing. Chance meetings are damped by their low count.
    if (information > 0 && count < totals[context]) telling.push([context, information * Math.log1p(count)]);
  }
  const kept = telling.length > CONTEXTS_KEPT ? telling.sort((a, b) => b[1] - a[1]).slice(0, CONTEXTS_KEPT) : telling;
  const length = Math.sqrt(kept.reduce((sum, [, value]) => sum + value * value, 0));
  for (const entry of kept) entry[1] /= length;
  return kept;
}
