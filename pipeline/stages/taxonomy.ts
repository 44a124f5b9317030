import { compareText } from "../collections.js";
import { readConcepts } from "../graphs/concepts.js";
import { GIVEN_EDGE_GRAPHS, readAssertions, writeAssertion } from "../graphs/edges.js";
import { readReplay } from "../graphs/replay.js";
import { readDoubts, readPlaces } from "../graphs/tree.js";
import { readVocabulary } from "../graphs/vocabularies.js";
import { schemeIri } from "../rdf/iris.js";
import { skos, tl } from "../rdf/vocabulary.js";
import { amendEdges } from "../taxonomy/amendments.js";
import { currentPlaces, groupings } from "../taxonomy/branches/places.js";
import { effectiveEdges } from "../taxonomy/effective-edges.js";
import { type Edge, Hierarchy } from "../taxonomy/hierarchy.js";
import { count } from "../text/count.js";
import type { Stage } from "./runner/stage.js";

const CYCLES_NAMED = 5;

const stage: Stage = {
  name: "taxonomy",
  title: "Putting the taxonomy together",
  when: "every-change",
  reads: [...GIVEN_EDGE_GRAPHS, "learned", "places", "next-places"],
  writes: { taxonomy: "public", assertions: "owner", "amendments:edges": "public", "retracted:edges": "named" },
  async compute({ graphs, output, note }) {
    const concepts = await readConcepts(graphs);
    const replay = await readReplay(graphs);
    const { given } = replay;
    const found = await readPlaces(graphs, "places");
    const stranded = new Map([...(given.stranded ?? [])].filter(([, dropped]) => found.parents.get(dropped)));
    const places = currentPlaces({ ...found, parents: new Map([...found.parents, ...stranded]) }, concepts);
    const pinned = new Set([...given.pinned].filter((iri) => !stranded.has(iri)));
    const isListed = (iri: string) => concepts.get(iri)?.iri === iri;
    // A machine edge for which the tree had no room, or that leads into another branch, stays a proposal.
    const isInTree = ({ child, parent }: Edge) => !places.parents.has(child) || places.parents.get(child) === parent;
    const learned = replay
      .follow(await readAssertions(graphs, "learned"))
      .filter((edge) => isListed(edge.child) && isListed(edge.parent) && isInTree(edge));
    const edges = effectiveEdges(given, learned).sort(
      (a, b) => compareText(a.child, b.child) || compareText(a.parent, b.parent),
    );
    const doubts = given.rejected.length > 0 ? await readDoubts(graphs) : undefined;
    const nextBranches = (iri: string) =>
      (doubts?.get(iri)?.next ?? []).flatMap((head) => concepts.get(head)?.iri ?? []);
    const grouped = groupings(places, edges, { ...given, pinned }, nextBranches);

    const graph = output("taxonomy");
    for (const edge of edges) {
      graph.link(edge.child, skos("broader"), edge.parent).link(edge.parent, skos("narrower"), edge.child);
      if (edge.origin === "machine" || edge.origin === "agent")
        graph.link(edge.child, tl("unreviewedBroader"), edge.parent);
      writeAssertion(output("assertions"), graphs.base, edge);
    }
    const placed = new Set(edges.map(({ child }) => child));
    const scheme = schemeIri(graphs.base);
    for (const { iri } of concepts.all) {
      graph.link(iri, tl("groupedUnder"), grouped.get(iri));
      if (placed.has(iri) || grouped.has(iri)) continue;
      graph.link(iri, skos("topConceptOf"), scheme).link(scheme, skos("hasTopConcept"), iri);
      graph.text(iri, tl("facet"), places.facets.get(iri));
    }

    const kept = new Hierarchy(edges);
    const leftOut = given.edges.filter(({ child, parent }) => !kept.edge(child, parent));
    if (leftOut.length) {
      const named = leftOut
        .slice(0, CYCLES_NAMED)
        .map(({ child, parent }) => `${concepts.labelOf(child)} under ${concepts.labelOf(parent)}`);
      note(`Left out ${count(leftOut.length, "edge")} that would close a cycle: ${named.join("; ")}.`);
    }

    const ontology = await readVocabulary(graphs, "ontology");
    if (ontology.terms.length === 0) return;
    // The ontology's own cycles are for its owner to mend. One that a decision closes must not reach it.
    const curated = new Hierarchy(given.edges.filter(({ origin }) => origin === "ontology"));
    const overruled = new Set(
      leftOut.filter(({ child, parent, origin }) => origin !== "ontology" || !curated.wouldCycle(child, parent)),
    );
    const standing = given.edges.filter((edge) => !overruled.has(edge));
    const { added, retracted } = amendEdges(ontology, await graphs.triples("ontology"), standing, concepts);
    output("amendments:edges").addAll(added);
    output("retracted:edges").addAll(retracted);
  },
};

export default stage;
