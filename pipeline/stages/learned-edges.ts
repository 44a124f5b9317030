import { unique } from "../collections.js";
import { readConcepts } from "../graphs/concepts.js";
import { GIVEN_EDGE_GRAPHS, readGivenEdges, writeAssertion } from "../graphs/edges.js";
import { readVocabulary } from "../graphs/vocabularies.js";
import { TAG_EVIDENCE_INPUTS, tagEvidenceOf } from "../trained/tag-evidence.js";
import type { Stage } from "./runner/stage.js";

const stage: Stage = {
  name: "learned-edges",
  title: "Learning the hierarchy",
  when: "run",
  reads: unique([...TAG_EVIDENCE_INPUTS.reads, ...GIVEN_EDGE_GRAPHS]),
  settings: [...TAG_EVIDENCE_INPUTS.settings, "grow"],
  writes: { "learned:tags": "named" },
  async compute({ graphs, output, note }) {
    const [concepts, given] = await Promise.all([readConcepts(graphs), readGivenEdges(graphs)]);
    // The user-less mode is the one way to ask for machine edges in a curated hierarchy, and it names their probability.
    const hasHierarchy = (await readVocabulary(graphs, "ontology")).edges.length > 0;
    const isCurated = hasHierarchy && graphs.settings.grow === undefined;
    const floor = hasHierarchy ? (graphs.settings.grow ?? 0) : 0;
    if (isCurated) note("The imported hierarchy is left as it is. `tagloom proposals` lists what could join it.");
    const open = new Set(concepts.all.flatMap(({ iri, origin }) => (isCurated && origin === "ontology" ? [] : [iri])));
    if (open.size < 2) return;

    const [{ learnEdges }, { labelledConcepts, ontologyOf }] = await Promise.all([
      import("../learner/learn-edges.js"),
      import("../trained/learning.js"),
    ]);
    const evidence = await tagEvidenceOf(graphs);
    const ontology = ontologyOf(labelledConcepts(concepts), given);
    // The machine adds no parent beside one that a person gave.
    const placed = new Set(given.edges.map(({ child }) => child));
    for (const edge of learnEdges({ ...ontology, sources: [evidence] }).edges) {
      if (placed.has(edge.child) || !open.has(edge.child) || !open.has(edge.parent)) continue;
      const touchesOntology = [edge.child, edge.parent].some((iri) => concepts.get(iri)?.origin === "ontology");
      if (touchesOntology && edge.probability <= floor) continue;
      writeAssertion(output("learned:tags"), graphs.base, { ...edge, kind: "broader", origin: "machine" });
    }
  },
};

export default stage;
