import { compareText } from "../collections.js";
import { schemeIri } from "../store/rdf/iris.js";
import { skos } from "../store/rdf/vocabulary.js";
import { amendEdges } from "../taxonomy/amendments.js";
import { effectiveEdges } from "../taxonomy/effective-edges.js";
import { readConcepts } from "./models/concepts.js";
import { GIVEN_EDGE_GRAPHS, readAssertions, readGivenEdges, writeAssertion } from "./models/edges.js";
import { readVocabulary } from "./models/vocabularies.js";
import type { Stage } from "./runner/stage.js";

const stage: Stage = {
  name: "taxonomy",
  title: "Putting the taxonomy together",
  when: "every-change",
  reads: [...GIVEN_EDGE_GRAPHS, "learned"],
  writes: { taxonomy: "public", assertions: "owner", "amendments:edges": "public", "retracted:edges": "named" },
  async compute({ graphs, output }) {
    const concepts = await readConcepts(graphs);
    const given = await readGivenEdges(graphs);
    // Learned edges may predate a merge, since decisions do not wait for `run`.
    const learned = (await readAssertions(graphs, "learned")).flatMap((edge) => {
      const [child, parent] = [concepts.get(edge.child)?.iri, concepts.get(edge.parent)?.iri];
      return child && parent ? [{ ...edge, child, parent }] : [];
    });
    const edges = effectiveEdges(given, learned).sort(
      (a, b) => compareText(a.child, b.child) || compareText(a.parent, b.parent),
    );

    const graph = output("taxonomy");
    for (const edge of edges) {
      graph.link(edge.child, skos("broader"), edge.parent).link(edge.parent, skos("narrower"), edge.child);
      writeAssertion(output("assertions"), graphs.base, edge);
    }
    const placed = new Set(edges.map(({ child }) => child));
    const scheme = schemeIri(graphs.base);
    for (const { iri } of concepts.all) {
      if (!placed.has(iri)) graph.link(iri, skos("topConceptOf"), scheme).link(scheme, skos("hasTopConcept"), iri);
    }

    const ontology = await readVocabulary(graphs, "ontology");
    if (ontology.terms.length === 0) return;
    const { added, retracted } = amendEdges(ontology, await graphs.triples("ontology"), given.edges, concepts);
    output("amendments:edges").addAll(added);
    output("retracted:edges").addAll(retracted);
  },
};

export default stage;
