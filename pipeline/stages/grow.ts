import { isListed, plainConcept } from "../decisions/edited-concept.js";
import { writeAssertion } from "../graphs/edges.js";
import { REPLAY_GRAPHS, readReplay } from "../graphs/replay.js";
import { conceptIri } from "../rdf/iris.js";
import { skos } from "../rdf/vocabulary.js";
import { Concepts } from "../taxonomy/concepts.js";
import type { Stage } from "./runner/stage.js";

const stage: Stage = {
  name: "grow",
  title: "Growing the taxonomy from the texts",
  when: "run",
  isOn: ({ grow }) => grow !== undefined,
  reads: [...REPLAY_GRAPHS, "documents"],
  settings: ["closedVocabulary", "grow"],
  writes: { grown: "named", "learned:grown": "named" },
  async compute({ graphs, output, note }) {
    const { grow: threshold, closedVocabulary, base } = graphs.settings;
    if (threshold === undefined) return;
    const [{ growOntology }, learning, { termKey }] = await Promise.all([
      import("../learner/grow.js"),
      import("../trained/learning.js"),
      import("../text/term-key.js"),
    ]);
    const { editor, given } = await readReplay(graphs);
    const concepts = new Concepts(editor.standing.filter((each) => isListed(each, closedVocabulary)).map(plainConcept));
    // A term that a person turned down in any way comes back only through review.
    const refused = new Set([
      ...(await learning.readDismissedTerms(graphs)),
      ...(await learning.readApiNames(graphs)),
      ...given.rejected.map(({ childLabel }) => termKey(childLabel)),
    ]);
    const { terms, edges } = growOntology(
      learning.ontologyOf(learning.labelledConcepts(concepts), given),
      await learning.readTextEvidence(graphs),
      threshold,
      (key) => !closedVocabulary && !refused.has(key),
    );

    const iris = new Map(Array.from(terms, ([id, label]) => [id, conceptIri(base, label)]));
    for (const [id, iri] of iris) output("grown").text(iri, skos("prefLabel"), terms.get(id));
    for (const edge of edges) {
      const [child, parent] = [edge.child, edge.parent].map((id) => iris.get(id) ?? id);
      writeAssertion(output("learned:grown"), base, { ...edge, child, parent, origin: "machine" });
    }
    note(`The texts added ${terms.size} machine-made concepts. \`tagloom review --machine-made\` goes through them.`);
  },
};

export default stage;
