import { Accumulator } from "../../maths/accumulator.js";
import type { ReferenceClass } from "../../taxonomy/references/classes.js";
import type { WordNet } from "../../taxonomy/references/wordnet.js";
import type { WordSpace, WordVectors } from "../../text/word-profiles.js";
import { type IsAEvidence, PairWriter, signal } from "../pair-table.js";
import { coOccurrenceSignals } from "./co-occurrence.js";
import { claimsOf, glossSignals } from "./glosses.js";
import { labelSignals } from "./labels.js";
import { type KnownConcept, NumberedConcepts } from "./numbered-concepts.js";
import { categoriesAbove, classesAbove, referenceSignals, type StatingSource } from "./references.js";
import { amongRivals } from "./rivals.js";
import { similaritySignals } from "./similarity.js";
import { statementSignals } from "./statements.js";
import { definitionSignals, WordSenses } from "./wordnet.js";

export interface TagEvidenceInput {
  concepts: KnownConcept[];
  /** Each API's name and description, and the same APIs as vectors. */
  texts: string[];
  vectors: WordVectors;
  space: WordSpace;
  /** More text in which to look for statements. */
  documents?: string[];
  /** What the user imported to consult. */
  imported?: ReferenceClass[];
  /** WordNet, with the classes of the DBpedia ontology and schema.org. */
  bundled?: { wordNet: WordNet; classes: ReferenceClass[] };
}

const USUAL_CANDIDATES = 16;

/** A few candidate parents for each concept, with what the catalogue, the labels and the references say of each. */
export function tagEvidence(input: TagEvidenceInput): IsAEvidence {
  const { texts, vectors, bundled, imported = [], documents = [] } = input;
  const concepts = new NumberedConcepts(input.concepts, texts.length);
  const claims = claimsOf(concepts, vectors);
  const labels = labelSignals(concepts);
  const families = [
    coOccurrenceSignals(concepts, vectors),
    similaritySignals(concepts, input),
    labels,
    glossSignals(concepts, vectors, claims),
    statementSignals(concepts, texts, documents),
  ];
  const sources: StatingSource[] = [
    {
      trusted: { name: "imported-reference", meaning: "an imported reference ontology puts it there" },
      above: classesAbove(concepts, imported),
    },
    {
      trusted: { name: "linked-category", meaning: "the child's linked resource has the parent as a category" },
      above: categoriesAbove(concepts),
    },
  ];
  if (bundled) {
    const senses = new WordSenses(concepts, bundled.wordNet, vectors);
    families.push(definitionSignals(concepts, senses));
    sources.push({ above: (child) => senses.ancestors[child] }, { above: classesAbove(concepts, bundled.classes) });
  }
  families.push(referenceSignals(concepts, sources));

  const signals = [signal("intercept", "", () => 1), ...families.flatMap((family) => family.signals)];
  const children = input.concepts.filter(({ onlyParent }) => !onlyParent);
  const writer = new PairWriter(signals, undefined, USUAL_CANDIDATES * children.length);
  const offered = new Accumulator(concepts.count);
  const offer = (parent: number): void => offered.add(parent, 1);
  input.concepts.forEach(({ onlyParent }, child) => {
    if (onlyParent) return;
    offered.clear();
    for (const { focus } of families) focus(child, offer);
    const { touched } = offered;
    for (let at = 0; at < touched.length; at++) {
      const parent = touched[at];
      if (concepts.mayBeAbove(child, parent) && !labels.rulesOut(parent)) writer.add(child, parent, parent);
    }
  });
  const alone = writer.finish(input.concepts.map(({ iri }) => iri));
  return { alone, amongRivals };
}
