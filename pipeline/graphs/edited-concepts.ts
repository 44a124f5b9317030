import { unique } from "../collections.js";
import { ConceptEditor } from "../decisions/concept-edits.js";
import type { Decision } from "../decisions/decision.js";
import type { Graphs, Inputs } from "../store/graphs.js";
import { Concepts } from "../taxonomy/concepts.js";
import { displayLabel } from "../taxonomy/vocabulary.js";
import { readDecisions } from "./decisions.js";
import { readSpellings } from "./spellings.js";
import { readVocabulary } from "./vocabularies.js";

export const EDITED_CONCEPT_INPUTS: Required<Inputs> = {
  reads: ["spellings", "ontology", "decisions"],
  settings: ["closedVocabulary"],
};

/** The tags and the ontology's concepts after the decisions (all, by default), and every IRI that may have been replaced. */
export async function editConcepts(
  graphs: Graphs,
  decisions?: readonly Decision[],
): Promise<{ editor: ConceptEditor; everNamed: Set<string> }> {
  const ontology = await readVocabulary(graphs, "ontology");
  const { groups, successors: respelt } = await readSpellings(graphs);
  const successors = new Map([...respelt, ...ontology.successors]);
  const { base, closedVocabulary } = graphs.settings;
  const editor = new ConceptEditor({ terms: ontology.terms, groups, successors, closedVocabulary, base });
  editor.replay(decisions ?? (await readDecisions(graphs)));
  return { editor, everNamed: new Set([...editor.concepts.keys(), ...successors.keys()]) };
}

/** The concepts without the machine-made ones, for the stage that makes those. Reads EDITED_CONCEPT_INPUTS. */
export async function readGivenConcepts(graphs: Graphs): Promise<Concepts> {
  const { editor, everNamed } = await editConcepts(graphs);
  const current = [...editor.concepts.values()].filter(({ listed, successor }) => listed && !successor);
  const concepts = current.map(({ iri, labels, tags, origin, style }) => {
    const label = displayLabel(labels).text;
    return {
      iri,
      label,
      altLabels: unique(labels.map(({ text }) => text)).filter((text) => text !== label),
      tags,
      origin,
      style,
    };
  });
  return new Concepts(concepts, new Map([...everNamed].map((iri) => [iri, editor.current(iri)?.iri ?? iri])));
}
