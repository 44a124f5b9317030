import { evenSample } from "../../collections.js";
import { Accumulator } from "../../maths/accumulator.js";
import { rowProduct } from "../../maths/dense.js";
import { keepLargest, RowWriter, type SparseRows, type SparseVector, transpose } from "../../maths/sparse.js";
import { LabelMatcher } from "../../text/label-matcher.js";
import type { Senses } from "../senses.js";
import { mentionsIn, prominenceOf, type TagMention } from "../text/mentions.js";
import type { TextIndex } from "../text/text-index.js";
import { type ConceptText, type ConceptWords, conceptWords } from "./concept-words.js";

/** What the catalogue's texts show of each concept before any is tagged. Plain data, so that it can be cached. */
export interface Scheme extends ConceptWords {
  /** Concept by API: the APIs that match it most plainly, and how well. */
  seeds: SparseRows;
  /** The same by a sentence model's vectors, if there is one. */
  senseSeeds?: SparseRows;
  /** By concept, about what share of the APIs match it. */
  shares: Float32Array;
  broader: number[][];
}

const MENTION_WEIGHT = 0.3;
const SEEDS = 50;
const SENSE_SEEDS = 15;
const MATCHES_PER_API = 24;
const MOST_APIS = 20_000;
const MOST_SENSE_PAIRS = 2_000_000;

/** Adds how plainly a text matches each concept: by its words, and more where it spells out a label. */
export function addMatches(
  matches: Accumulator,
  words: SparseRows,
  vector: SparseVector,
  mentions: Map<number, TagMention>,
): void {
  matches.addProduct(vector, words);
  for (const [concept, mention] of mentions) matches.add(concept, MENTION_WEIGHT * prominenceOf(mention));
}

export function buildScheme(concepts: readonly ConceptText[], index: TextIndex, senses?: Senses): Scheme {
  const { words, unseen } = conceptWords(concepts, index);
  const matcher = new LabelMatcher(concepts.map(({ labels }) => labels));
  const apis = [...Array(index.apiCount).keys()];
  const sample = new Set(evenSample(apis, MOST_APIS));
  const sensed = new Set(senses && evenSample([...sample], Math.ceil(MOST_SENSE_PAIRS / concepts.length)));
  const shares = new Float32Array(concepts.length).fill(0.5 / (sample.size + 1));
  const matches = new Accumulator(concepts.length);
  const [byWords, bySense] = [new RowWriter(), new RowWriter()];
  const write = (writer: RowWriter) => {
    for (const concept of matches.top(MATCHES_PER_API)) writer.add(concept, Math.max(0, matches.values[concept]));
    writer.endRow();
  };
  for (const api of apis) {
    if (sample.has(api)) {
      const mentions = mentionsIn(matcher, index.wordsAt(api));
      addMatches(matches, words, index.vectorAt(api), mentions);
      for (const [concept, mention] of mentions) shares[concept] += prominenceOf(mention) / sample.size;
    }
    write(byWords);
    if (senses && sensed.has(api)) {
      for (const concept of concepts.keys())
        matches.add(concept, rowProduct(senses.apis, api, senses.concepts, concept));
    } else matches.clear();
    write(bySense);
    matches.clear();
  }
  const best = (writer: RowWriter, most: number) => keepLargest(transpose(writer.finish(), concepts.length), most);
  return {
    words,
    unseen,
    shares,
    broader: concepts.map(({ broader }) => broader),
    seeds: best(byWords, SEEDS),
    senseSeeds: senses && best(bySense, SENSE_SEEDS),
  };
}
