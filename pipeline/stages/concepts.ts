import { compareText } from "../collections.js";
import { conceptsOf } from "../decisions/decision.js";
import { type EditedConcept, isListed, labelOf, newConcept } from "../decisions/edited-concept.js";
import { relatedIn } from "../decisions/given-edges.js";
import type { Replay } from "../decisions/replay.js";
import { REPLAY_GRAPHS, readReplay } from "../graphs/replay.js";
import { readVocabulary } from "../graphs/vocabularies.js";
import type { GraphWriter } from "../rdf/graph-writer.js";
import { schemeIri } from "../rdf/iris.js";
import { skos, tl } from "../rdf/vocabulary.js";
import type { Graphs } from "../store/graphs.js";
import { amendConcepts, deprecation, skosLabel } from "../taxonomy/amendments/concepts.js";
import type { Stage } from "./runner/stage.js";

function keyOf(
  { iri, origin, style, labels, definitions, tags }: EditedConcept,
  related: Iterable<string> = [],
): string {
  let key = `${iri} ${origin} ${style}`;
  for (const { role, language, text } of labels) key += `\0${role} ${language} ${text}`;
  for (const { language, text } of definitions) key += `\0definition ${language} ${text}`;
  for (const tag of tags) key += `\0tag ${tag}`;
  for (const other of related) key += `\0${other}`;
  return key;
}

function writeConcept(
  graph: GraphWriter,
  concept: EditedConcept,
  scheme: string,
  related: Iterable<string> = [],
): void {
  const { iri } = concept;
  graph.type(iri, skos("Concept")).link(iri, skos("inScheme"), scheme).text(iri, tl("origin"), concept.origin);
  if (concept.style !== "skos") graph.text(iri, tl("style"), concept.style);
  // An ontology may give one label twice, say as skos:prefLabel and as rdfs:label.
  const labels = new Map(concept.labels.map((label) => [`${label.role} ${label.language} ${label.text}`, label]));
  for (const label of labels.values()) graph.add(skosLabel(iri, label));
  for (const { text, language } of concept.definitions) graph.text(iri, skos("definition"), text, language);
  for (const tag of concept.tags) graph.text(iri, tl("tag"), tag);
  for (const other of related) graph.link(iri, skos("related"), other);
}

/** They come after the decisions, which outrank them at once and never depend on them. */
async function grownConcepts(graphs: Graphs, { decisions, editor }: Replay): Promise<EditedConcept[]> {
  const refusals = decisions.filter(({ type, verdict }) => verdict === "reject" && ["is-a", "concept"].includes(type));
  const refused = new Set(refusals.map((decision) => conceptsOf(decision)[0].iri));
  return (await graphs.triples("grown")).flatMap(({ subject: iri, object: text }) =>
    refused.has(iri) || editor.current(iri) || editor.labelled(text).length
      ? []
      : newConcept({ iri, labels: [{ text, language: editor.language, role: "preferred" }] }, "machine"),
  );
}

const stage: Stage = {
  name: "concepts",
  title: "Applying decisions to concepts",
  when: "every-change",
  reads: [...REPLAY_GRAPHS, "grown"],
  settings: ["closedVocabulary"],
  writes: { concepts: "public", "amendments:concepts": "public", "retracted:concepts": "named" },
  async compute({ graphs, output, outputEach, note }) {
    const ontology = await readVocabulary(graphs, "ontology");
    const { base, closedVocabulary } = graphs.settings;
    const replay = await readReplay(graphs);
    const { editor } = replay;
    const all = [...editor.standing, ...(closedVocabulary ? [] : await grownConcepts(graphs, replay))];
    const current = all
      .filter((concept) => isListed(concept, closedVocabulary))
      .sort((a, b) => compareText(a.iri, b.iri));
    const scheme = schemeIri(base);
    if (current.length) output("concepts").type(scheme, skos("ConceptScheme"));
    const related = relatedIn(replay);
    outputEach(current, (concept) => keyOf(concept, related.get(concept.iri)), {
      concepts: (graph, concept) => writeConcept(graph, concept, scheme, related.get(concept.iri)),
    });
    const graph = output("concepts");
    for (const [iri, successor] of editor.successors) {
      if (!isListed(editor.current(successor) as EditedConcept, closedVocabulary)) continue;
      const former = editor.concepts.get(iri);
      graph.addAll(deprecation(iri, successor)).text(iri, tl("formerLabel"), former && labelOf(former));
    }

    if (ontology.terms.length) {
      const { added, retracted } = amendConcepts(ontology, editor, related);
      output("amendments:concepts").addAll(added);
      output("retracted:concepts").addAll(retracted);
    }
    const waiting = all.length - current.length;
    if (waiting) note(`${waiting} tags are outside the closed vocabulary. \`tagloom proposals\` lists them.`);
  },
};

export default stage;
