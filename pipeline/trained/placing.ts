import { obtain } from "../collections.js";
import { readConcepts } from "../graphs/concepts.js";
import { readHierarchy } from "../graphs/edges.js";
import { skos } from "../rdf/vocabulary.js";
import type { Graphs } from "../store/graphs.js";
import type { ConceptText } from "../suggest/scheme/concept-words.js";
import type { PlacerInput } from "../suggest/scheme/placer.js";
import { buildScheme } from "../suggest/scheme/scheme.js";
import { readSenseSpace } from "./senses.js";
import { readTextIndex } from "./tagged-catalogue.js";
import { readWordSpace, readWordVectors } from "./word-profiles.js";

const SCOPE_NOTE = skos("scopeNote");

function readScopeNotes(graphs: Graphs): Promise<Map<string, string[]>> {
  return graphs.remember("scope-notes", { reads: ["ontology"], persist: true }, async (inputs) => {
    const notes = new Map<string, string[]>();
    await inputs.scan("ontology", ({ subject, predicate, object, literal }) => {
      if (predicate === SCOPE_NOTE && literal) obtain(notes, subject, () => []).push(object);
    });
    return notes;
  });
}

/** All that places APIs without examples. Its concepts are in the order of `readConcepts`. */
export function readPlacing(graphs: Graphs): Promise<PlacerInput> {
  const settings = ["embeddings" as const];
  return graphs.remember(
    "placing",
    { reads: ["catalogue", "concepts", "assertions", "ontology"], settings },
    async (inputs) => {
      const [concepts, hierarchy, scopeNotes, index, senseSpace] = await Promise.all([
        readConcepts(inputs),
        readHierarchy(inputs),
        readScopeNotes(inputs),
        readTextIndex(inputs),
        readSenseSpace(inputs),
      ]);
      // A wrong guess at a parent would take that concept's own APIs from it, so only given edges count.
      const positions = new Map(concepts.all.map(({ iri }, position) => [iri, position]));
      const texts = concepts.all.map(
        ({ iri, label, altLabels, definition = "" }): ConceptText => ({
          labels: [label, ...altLabels],
          notes: [definition, ...(scopeNotes.get(iri) ?? [])].filter(Boolean),
          broader: hierarchy
            .edgesAbove(iri)
            .flatMap(({ parent, origin }) => (origin === "machine" ? [] : (positions.get(parent) ?? []))),
        }),
      );
      const senses = senseSpace && { apis: senseSpace.apis, concepts: await senseSpace.ofConcepts(concepts.all) };
      const scheme = await inputs.remember(
        "scheme",
        { reads: ["catalogue"], settings, key: JSON.stringify(texts), persist: true },
        async () => buildScheme(texts, index, senses),
      );
      return { scheme, index, senses, wordVectors: await readWordVectors(inputs), space: await readWordSpace(inputs) };
    },
  );
}
