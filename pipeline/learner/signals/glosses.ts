import { Accumulator } from "../../maths/accumulator.js";
import { RowWriter, rowOf, rowTimesDense, type SparseRows, transpose } from "../../maths/sparse.js";
import { columnCounts } from "../../maths/tf-idf.js";
import { type WordVectors, wordVectors } from "../../text/word-profiles.js";
import { signal } from "../pair-table.js";
import type { NumberedConcepts, SignalFamily } from "./numbered-concepts.js";

/** An abstract defines its subject first, and then wanders. */
const GLOSS_LENGTH = 300;
/** Beside a concept's own gloss, that of a concept which it names. */
const NAMED_WEIGHT = 0.35;
/** The squares of a word's claims sum to no more than the tags that an API has, so this bounds their number. */
const LEAST_CLAIM = 0.12;
const OFFERED = 4;

/** For each word, the concepts that its APIs have more often than chance gives, and by how much. */
export function claimsOf({ all, tagged }: NumberedConcepts, { apis, stems }: WordVectors): SparseRows {
  const users = columnCounts(apis, stems.size);
  const present = { ...apis, values: new Float32Array(apis.values.length).fill(1) };
  const [counts, claims] = [new Accumulator(stems.size), new RowWriter()];
  for (const concept of all) {
    counts.clear();
    if (concept.apis.length > 1) for (const api of concept.apis) counts.addRow(present, api, 1);
    const { touched } = counts;
    for (let at = 0; at < touched.length; at++) {
      const word = touched[at];
      const excess = counts.values[word] / (users[word] + 2) - concept.apis.length / tagged.apiCount;
      if (users[word] > 1 && excess > LEAST_CLAIM ** 2) claims.add(word, Math.sqrt(excess));
    }
    claims.endRow();
  }
  return transpose(claims.finish(), stems.size);
}

/** What the concepts' definitions say. They define the jargon that WordNet lacks. */
export function glossSignals(concepts: NumberedConcepts, catalogue: WordVectors, claims: SparseRows): SignalFamily {
  const { all, count, stems: labelStems, stemNumbers } = concepts;
  const { stems, apis: own } = wordVectors(
    all.map(({ labels, gloss }) => ({
      description: gloss?.slice(0, GLOSS_LENGTH) ?? "",
      tags: gloss ? labels.slice(0, 1) : [],
    })),
  );
  const columnsIn = (numbers: Map<string, number>) => Int32Array.from(stems.keys(), (stem) => numbers.get(stem) ?? -1);
  const [inLabels, inCatalogue] = [columnsIn(stemNumbers), columnsIn(catalogue.stems)];
  // Of the concepts whose label is one stem, the most used.
  const namedBy = new Int32Array(stemNumbers.size).fill(-1);
  labelStems.forEach(([stem, more], concept) => {
    const isCommoner = all[concept].apis.length >= (all[namedBy[stem]]?.apis.length ?? 0);
    if (stem !== undefined && more === undefined && isCommoner) namedBy[stem] = concept;
  });
  const namedIn = (concept: number): number[] =>
    Array.from(rowOf(own, concept).columns, (word) => namedBy[inLabels[word]] ?? -1).filter(
      (other) => other >= 0 && other !== concept,
    );

  const [gloss, writer] = [new Accumulator(stems.size), new RowWriter()];
  for (let concept = 0; concept < count; concept++) {
    gloss.clear();
    gloss.addRow(own, concept, 1);
    for (const other of namedIn(concept)) gloss.addRow(own, other, NAMED_WEIGHT);
    const length = Math.sqrt(gloss.touched.reduce((sum, word) => sum + gloss.values[word] ** 2, 0));
    for (const word of gloss.touched) writer.add(word, gloss.values[word] / length);
    writer.endRow();
  }
  const glosses = writer.finish();
  const pointed = new Accumulator(count);
  let child = 0;
  const ofGlossed = (name: string, meaning: string, value: (parent: number) => number) =>
    signal(name, meaning, (parent: number) => (all[child].gloss ? value(parent) : 0));
  return {
    signals: [
      ofGlossed("child-glossed", "the child has a definition, so the definitions are expected to agree", () => 1),
      ofGlossed("similar-glosses", "the two are defined in the same words", (parent) =>
        Math.sqrt(rowTimesDense(glosses, parent, gloss.values)),
      ),
      ofGlossed(
        "gloss-points-to-parent",
        "APIs that use the words of the child's definition have the parent's tag",
        (parent) => Math.sqrt(pointed.values[parent]),
      ),
    ],
    focus(concept, offer) {
      child = concept;
      gloss.clear();
      pointed.clear();
      if (!all[child].gloss) return;
      gloss.addRow(glosses, child, 1);
      for (const word of gloss.touched)
        if (inCatalogue[word] >= 0) pointed.addRow(claims, inCatalogue[word], gloss.values[word]);
      [...namedIn(child), ...pointed.top(OFFERED, (parent) => parent !== child)].forEach(offer);
    },
  };
}
