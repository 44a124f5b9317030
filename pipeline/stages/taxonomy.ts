import { compareText } from "../collections.js";
import { labelOf } from "../decisions/edited-concept.js";
import { ASSEMBLY_GRAPHS, assembleTree } from "../graphs/assembled-tree.js";
import { readConceptIris } from "../graphs/concepts.js";
import { writeAssertion } from "../graphs/edges.js";
import { readReplay } from "../graphs/replay.js";
import { readVocabulary } from "../graphs/vocabularies.js";
import { schemeIri } from "../rdf/iris.js";
import { skos, tl } from "../rdf/vocabulary.js";
import { amendEdges } from "../taxonomy/amendments/edges.js";
import type { TaxonomyEdge } from "../taxonomy/effective-edges.js";
import { Hierarchy } from "../taxonomy/hierarchy.js";
import { count } from "../text/count.js";
import type { Stage } from "./runner/stage.js";

const CYCLES_NAMED = 5;

const keyOf = ({ child, parent, kind, origin, probability }: TaxonomyEdge): string =>
  `${child} ${parent} ${kind} ${origin} ${probability}`;

const stage: Stage = {
  name: "taxonomy",
  title: "Putting the taxonomy together",
  when: "every-change",
  reads: ASSEMBLY_GRAPHS,
  writes: { taxonomy: "public", assertions: "owner", "amendments:edges": "public", "retracted:edges": "named" },
  async compute({ graphs, output, outputEach, note }) {
    const replay = await readReplay(graphs);
    const { touched, untouched, given, edges, grouped, facets } = await assembleTree(graphs, replay);
    const all = [...untouched, ...edges].sort(
      (a, b) => compareText(a.child, b.child) || compareText(a.parent, b.parent),
    );
    outputEach(all, keyOf, {
      taxonomy(graph, { child, parent, origin }) {
        graph.link(child, skos("broader"), parent).link(parent, skos("narrower"), child);
        if (origin === "machine" || origin === "agent") graph.link(child, tl("unreviewedBroader"), parent);
      },
      assertions: (graph, edge) => writeAssertion(graph, graphs.base, edge),
    });

    const kept = new Hierarchy(edges);
    const isPlaced = (iri: string) => (touched.has(iri) ? kept : replay.ledger.hierarchy).edgesAbove(iri).length > 0;
    const scheme = schemeIri(graphs.base);
    const unplaced = (await readConceptIris(graphs)).all.filter((iri) => !isPlaced(iri));
    outputEach(unplaced, (iri) => `${iri} ${grouped.get(iri)} ${facets.get(iri)}`, {
      taxonomy(graph, iri) {
        graph.link(iri, tl("groupedUnder"), grouped.get(iri));
        if (grouped.has(iri)) return;
        graph.link(iri, skos("topConceptOf"), scheme).link(scheme, skos("hasTopConcept"), iri);
        graph.text(iri, tl("facet"), facets.get(iri));
      },
    });

    const leftOut = given.edges.filter(({ child, parent }) => !kept.edge(child, parent));
    if (leftOut.length) {
      const named = leftOut.slice(0, CYCLES_NAMED).map(({ child, parent }) =>
        [child, parent]
          .flatMap((iri) => replay.editor.current(iri) ?? [])
          .map(labelOf)
          .join(" under "),
      );
      note(`Left out ${count(leftOut.length, "edge")} that would close a cycle: ${named.join("; ")}.`);
    }

    const ontology = await readVocabulary(graphs, "ontology");
    if (ontology.terms.length === 0) return;
    // The ontology's own cycles are for its owner to mend. One that a decision closes must not reach it.
    const curated = new Hierarchy(given.edges.filter(({ origin }) => origin === "ontology"));
    const overruled = new Set(
      leftOut.filter(({ child, parent, origin }) => origin !== "ontology" || !curated.wouldCycle(child, parent)),
    );
    const { added, retracted } = amendEdges(
      ontology,
      replay,
      touched,
      given.edges.filter((edge) => !overruled.has(edge)),
    );
    output("amendments:edges").addAll(added);
    output("retracted:edges").addAll(retracted);
  },
};

export default stage;
