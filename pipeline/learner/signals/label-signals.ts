import type { ReferenceClass } from "../../references/classes.js";
import type { Signal } from "../signal.js";
import type { SignalFamily } from "./family.js";
import { conceptFinder, containedConcepts } from "./head-words.js";
import { referenceAncestors } from "./reference-ancestors.js";
import type { TaggedCatalogue } from "./tagged-catalogue.js";
import type { Meanings } from "./wordnet-signals.js";

/** What others have said of the concepts. */
export interface References {
  /** The DBpedia ontology and schema.org. */
  bundled?: ReferenceClass[];
  /** What the user imported to consult. */
  imported?: ReferenceClass[];
  /** The resources that each concept is linked to, and their categories and superclasses. */
  linked?: { targets: Map<string, string[]>; classes: ReferenceClass[] };
}

const SIGNALS: Signal[] = [
  { name: "head-word", meaning: "the child's label ends in the parent's", priorWeight: 0.75 },
  { name: "label-contains", meaning: "the child's label contains the parent's", priorWeight: 1 },
  { name: "wordnet", meaning: "WordNet puts the child under the parent", priorWeight: 0.1 },
  { name: "bundled-reference", meaning: "DBpedia's ontology or schema.org puts it there", priorWeight: 0.25 },
  { name: "imported-reference", meaning: "an imported reference ontology puts it there", priorWeight: 5 },
  { name: "linked-category", meaning: "the child's linked resource has the parent as a category", priorWeight: 1.5 },
  { name: "little-use", meaning: "few APIs can tell, so labels and references count for more", priorWeight: 4 },
];

/** What labels and references say. These need no text, so they can arrange a bare list of concepts. */
export function labelSignals(catalogue: TaggedCatalogue, references: References, meanings?: Meanings): SignalFamily {
  const { concepts, tagged } = catalogue;
  const find = conceptFinder(concepts);
  const bundled = referenceAncestors(concepts, references.bundled ?? []);
  const imported = referenceAncestors(concepts, references.imported ?? [], references.linked?.targets);
  const linked = referenceAncestors(concepts, references.linked?.classes ?? [], references.linked?.targets);
  return {
    signals: SIGNALS,
    inspect(child) {
      const modifiers = containedConcepts(concepts[child], "modifiers", find);
      const statements = Object.entries({
        "head-word": containedConcepts(concepts[child], "heads", find),
        wordnet: meanings?.ancestors(child) ?? new Map<number, number>(),
        "bundled-reference": bundled(child),
        "imported-reference": imported(child),
        "linked-category": linked(child),
      });
      return {
        candidates: [...modifiers.keys(), ...statements.flatMap(([, parents]) => [...parents.keys()])],
        measure(parent) {
          const values: Record<string, number> = {};
          for (const [name, parents] of statements) values[name] = parents.get(parent) ?? 0;
          const witnesses = catalogue.isUsed(parent) ? tagged.uses[child] : 0;
          values["little-use"] = Math.max(...Object.values(values)) / (1 + witnesses) ** 2;
          values["label-contains"] = modifiers.get(parent) ?? 0;
          return values;
        },
      };
    },
  };
}
