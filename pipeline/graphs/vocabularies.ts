import type { Graphs } from "../store/graphs.js";
import { habitsOf, type OntologyHabits } from "../taxonomy/amendments/habits.js";
import { pack, type UnpackedVocabulary, unpack } from "../taxonomy/packed-vocabulary.js";
import { vocabularyOf } from "../taxonomy/vocabulary.js";

export interface StoredVocabulary extends UnpackedVocabulary {
  habits: OntologyHabits;
}

/** All imported ontologies, or all imported references, as one vocabulary. Reads the graphs of that name. */
export function readVocabulary(graphs: Graphs, kind: "ontology" | "reference"): Promise<StoredVocabulary> {
  const reads = [kind];
  return graphs.remember(`unpacked-${kind}`, { reads }, async (inputs) => {
    const { packed, habits } = await inputs.remember(
      `vocabulary-${kind}`,
      { reads, persist: inputs.has(kind) },
      async () => {
        const triples = await inputs.triples(kind);
        const vocabulary = vocabularyOf(triples);
        return { packed: pack(vocabulary, triples), habits: habitsOf(vocabulary, triples) };
      },
    );
    return { ...unpack(packed), habits };
  });
}
