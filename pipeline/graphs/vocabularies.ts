import type { Graphs } from "../store/graphs.js";
import { type Vocabulary, vocabularyOf } from "../taxonomy/vocabulary.js";

/** All imported ontologies, or all imported references, as one vocabulary. Reads the graphs of that name. */
export function readVocabulary(graphs: Graphs, kind: "ontology" | "reference"): Promise<Vocabulary> {
  const inputs = { reads: [kind], persist: graphs.has(kind) };
  return graphs.remember(`vocabulary-${kind}`, inputs, async (own) => vocabularyOf(await own.triples(kind)));
}
