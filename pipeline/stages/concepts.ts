import { compareText } from "../collections.js";
import type { ConceptEditor, EditedConcept } from "../decisions/concept-edits.js";
import { conceptsOf, type Reference } from "../decisions/decision.js";
import { readDecisions } from "../graphs/decisions.js";
import { EDITED_CONCEPT_INPUTS, editConcepts } from "../graphs/edited-concepts.js";
import { readVocabulary } from "../graphs/vocabularies.js";
import type { GraphWriter } from "../rdf/graph-writer.js";
import { schemeIri } from "../rdf/iris.js";
import { dct, skos, tl } from "../rdf/vocabulary.js";
import type { Graphs } from "../store/graphs.js";
import { amendConcepts, deprecation, skosLabel } from "../taxonomy/amendments.js";
import { displayLabel } from "../taxonomy/vocabulary.js";
import type { Stage } from "./runner/stage.js";

function writeConcept(graph: GraphWriter, concept: EditedConcept, scheme: string): void {
  const { iri } = concept;
  graph.type(iri, skos("Concept")).link(iri, skos("inScheme"), scheme).text(iri, tl("origin"), concept.origin);
  if (concept.style !== "skos") graph.text(iri, tl("style"), concept.style);
  // An ontology may give one label twice, say as skos:prefLabel and as rdfs:label.
  const labels = new Map(concept.labels.map((label) => [`${label.role} ${label.language} ${label.text}`, label]));
  for (const label of labels.values()) graph.add(skosLabel(iri, label));
  for (const { text, language } of concept.definitions) graph.text(iri, skos("definition"), text, language);
  for (const tag of concept.tags) graph.text(iri, tl("tag"), tag);
}

/** They come after the decisions, which outrank them at once and never depend on them. */
async function addGrownConcepts(graphs: Graphs, editor: ConceptEditor): Promise<void> {
  const refusals = (await readDecisions(graphs)).filter(
    ({ type, verdict }) => verdict === "reject" && (type === "is-a" || type === "concept"),
  );
  const refused = new Set(refusals.map((decision) => conceptsOf<Reference>(decision)[0].iri));
  await graphs.scan("grown", ({ subject, object }) => {
    if (!refused.has(subject)) editor.addMachineMade(subject, object);
  });
}

const stage: Stage = {
  name: "concepts",
  title: "Applying decisions to concepts",
  when: "every-change",
  reads: [...EDITED_CONCEPT_INPUTS.reads, "grown"],
  settings: EDITED_CONCEPT_INPUTS.settings,
  writes: { concepts: "public", "amendments:concepts": "public", "retracted:concepts": "named" },
  async compute({ graphs, output, note }) {
    const ontology = await readVocabulary(graphs, "ontology");
    const { base, closedVocabulary } = graphs.settings;
    const { editor, everNamed } = await editConcepts(graphs);
    if (!closedVocabulary) await addGrownConcepts(graphs, editor);

    const all = [...editor.concepts.values()].sort((a, b) => compareText(a.iri, b.iri));
    const current = all.filter(({ listed, successor }) => listed && !successor);
    const graph = output("concepts");
    const scheme = schemeIri(base);
    if (current.length) graph.type(scheme, skos("ConceptScheme")).text(scheme, dct("title"), "Tags", "en");
    for (const concept of current) writeConcept(graph, concept, scheme);
    for (const iri of everNamed) {
      const successor = editor.current(iri);
      if (!successor?.listed || successor.iri === iri) continue;
      const former = editor.concepts.get(iri);
      graph
        .addAll(deprecation(iri, successor.iri))
        .text(iri, tl("formerLabel"), former && displayLabel(former.labels).text);
    }

    if (ontology.terms.length) {
      const { added, retracted } = amendConcepts(ontology, await graphs.triples("ontology"), editor);
      output("amendments:concepts").addAll(added);
      output("retracted:concepts").addAll(retracted);
    }
    const waiting = all.filter(({ origin, listed, successor }) => origin === "tag" && !listed && !successor).length;
    if (closedVocabulary && waiting)
      note(`${waiting} tags are outside the closed vocabulary. \`tagloom proposals\` lists them.`);
  },
};

export default stage;
