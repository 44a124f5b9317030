import { groupBy } from "../collections.js";
import { readConceptIris } from "../graphs/concepts.js";
import { assertLink, LINK_GRAPHS, predicateOf, readImportedLinks, readLinks } from "../graphs/links.js";
import { isAsserted } from "../linking/link.js";
import { namespaceOf } from "../linking/titles.js";
import { shortHash } from "../rdf/iris.js";
import { voidTerm } from "../rdf/vocabulary.js";
import type { Stage } from "./runner/stage.js";

const stage: Stage = {
  name: "links",
  title: "Applying decisions to links",
  when: "every-change",
  reads: LINK_GRAPHS,
  writes: { links: "public", "retracted:links": "named" },
  async compute({ graphs, output }) {
    const graph = output("links");
    const links = (await readLinks(graphs)).filter(isAsserted);
    for (const link of links) assertLink(graph, graphs.base, link);

    const standing = new Set(links.map(({ concept, relation, target }) => `${concept} ${relation} ${target.iri}`));
    const concepts = await readConceptIris(graphs);
    for (const link of await readImportedLinks(graphs)) {
      const concept = concepts.get(link.concept)?.iri;
      if (!concept || standing.has(`${concept} ${link.relation} ${link.target}`)) continue;
      output("retracted:links").link(link.concept, predicateOf(link), link.target);
    }

    for (const [namespace, toOne] of groupBy(links, ({ target }) => namespaceOf(target.iri))) {
      const dataset = `${graphs.base}link/target-${shortHash(namespace)}`;
      graph.type(dataset, voidTerm("Dataset")).text(dataset, voidTerm("uriSpace"), namespace);
      for (const [relation, alike] of groupBy(toOne, (link) => link.relation)) {
        const linkset = `${dataset}-${relation}`;
        graph.type(linkset, voidTerm("Linkset")).link(linkset, voidTerm("objectsTarget"), dataset);
        graph.link(linkset, voidTerm("linkPredicate"), predicateOf({ relation }));
        graph.integer(linkset, voidTerm("triples"), alike.length);
      }
    }
  },
};

export default stage;
