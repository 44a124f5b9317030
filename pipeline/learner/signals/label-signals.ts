import type { ReferenceClass } from "../../taxonomy/references/classes.js";
import { labelWords } from "../../text/label-words.js";
import { singular } from "../../text/singular.js";
import { CANDIDATES, keepStrongest, type SignalFamily } from "./family.js";
import { conceptFinder, containedConcepts, phrasesWithin } from "./head-words.js";
import { referenceAncestors } from "./reference-ancestors.js";
import type { Senses } from "./senses.js";
import type { LabelledConcept, TaggedCatalogue } from "./tagged-catalogue.js";

/** What others have said of the concepts. */
export interface References {
  /** The DBpedia ontology and schema.org. */
  bundled?: ReferenceClass[];
  /** What the user imported to consult. */
  imported?: ReferenceClass[];
  /** By concept, the categories and superclasses of the resources that it is linked to, with each link's score. */
  linked?: ReadonlyMap<string, { score: number; classes: { label: string }[] }[]>;
}

const MEANINGS = {
  "head-word": "the child's label ends in the parent's",
  "label-contains": "the child's label contains the parent's",
  "set-phrase": "WordNet knows the child's label as a phrase, and not as a kind of its last word",
  "parent-phrase": "the parent's label has several words, as specific ones do",
  "parent-plural": "the parent's label is a plural, and so names things and not a field",
  wordnet: "WordNet puts the child under the parent",
  "bundled-reference": "DBpedia's ontology or schema.org puts it there",
  "imported-reference": "an imported reference ontology puts it there",
  "linked-category": "the child's linked resource has the parent as a category",
  "few-apis": "the tags are on too few APIs for those to speak against it",
  "little-use": "few APIs can tell, so labels and references count for more",
};

/** What labels and references say. These need no text, so they can arrange a bare list of concepts. */
export function labelSignals(catalogue: TaggedCatalogue, references: References, senses?: Senses): SignalFamily {
  const { concepts } = catalogue;
  const find = conceptFinder(concepts);
  const bundled = referenceAncestors(concepts, references.bundled ?? []);
  const imported = referenceAncestors(concepts, references.imported ?? []);
  const linked = ({ iri }: LabelledConcept): Map<number, number> => {
    const parents = new Map<number, number>();
    for (const { score, classes } of references.linked?.get(iri) ?? []) {
      for (const { label } of classes) {
        for (const parent of find(label)) keepStrongest(parents, parent, score);
        // What is in "Indoor sports" is a sport, and what is in "Music genres" has to do with music.
        const { heads, modifiers } = phrasesWithin(label);
        for (const parent of heads.flatMap(find)) keepStrongest(parents, parent, score * 0.8);
        for (const parent of modifiers.flatMap(find)) keepStrongest(parents, parent, score * 0.5);
      }
    }
    return parents;
  };
  const statements = concepts.map((concept, child) =>
    Object.entries({
      "head-word": containedConcepts(concept, "heads", find),
      wordnet: senses?.ancestors(child) ?? new Map<number, number>(),
      "bundled-reference": bundled(child),
      "imported-reference": imported(child),
      "linked-category": linked(concept),
    }),
  );
  const stated = statements.map((own) => {
    const strongest = new Map<number, number>();
    for (const [parent, strength] of own.flatMap(([, parents]) => [...parents]))
      keepStrongest(strongest, parent, strength);
    return new Map([...strongest].sort((a, b) => b[1] - a[1]).slice(0, 2 * CANDIDATES));
  });
  // References that place most of a list know its words in its own senses. Of jargon they place little, and wrongly.
  const covered = stated.reduce((sum, own) => sum + Math.max(0, ...own.values()), 0) / stated.length;
  const isPlural = concepts.map(({ labels }) => {
    const head = labelWords(labels[0]).at(-1) ?? "";
    return singular(head) !== head;
  });
  return {
    meanings: MEANINGS,
    inspect(child) {
      const modifiers = containedConcepts(concepts[child], "modifiers", find);
      return {
        candidates: [...modifiers.keys(), ...stated[child].keys()],
        measure(parent) {
          const scarcity = catalogue.scarcity(child, parent);
          const values: Record<string, number> = {
            "label-contains": modifiers.get(parent) ?? 0,
            "few-apis": scarcity,
            "parent-phrase": catalogue.labelStems[parent].length > 1 ? 1 - scarcity : 0,
            "parent-plural": isPlural[parent] ? 1 - scarcity : 0,
          };
          const strength = stated[child].get(parent);
          if (!strength) return values;
          // A dog is an animal, but belongs under "mammal" when that is a concept too.
          const between = [...stated[child]].filter(([other]) => other !== child && !stated[parent].has(other));
          const nearness =
            1 - Math.max(0, ...between.map(([other, own]) => own * (stated[other].get(parent) ?? 0))) * 0.75;
          for (const [name, parents] of statements[child]) values[name] = nearness * (parents.get(parent) ?? 0);
          if (senses?.of[child].size && !values.wordnet) values["set-phrase"] = values["head-word"];
          values["little-use"] = nearness * strength * scarcity * Math.sqrt(covered);
          return values;
        },
      };
    },
  };
}
