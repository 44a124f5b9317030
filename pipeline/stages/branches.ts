import { compareText, tally } from "../collections.js";
import { readTaggedApis, type TaggedApi } from "../graphs/apis.js";
import { readConcepts } from "../graphs/concepts.js";
import { readAssertions } from "../graphs/edges.js";
import { readPlaces, writeDoubt, writePlaces } from "../graphs/tree.js";
import { readVocabulary } from "../graphs/vocabularies.js";
import type { Graphs } from "../store/graphs.js";
import { currentPlaces, type Places } from "../taxonomy/branches/places.js";
import type { Concepts } from "../taxonomy/concepts.js";
import type { Edge } from "../taxonomy/hierarchy.js";
import type { Stage } from "./runner/stage.js";

const stage: Stage = {
  name: "branches",
  title: "Giving each tag a place in the tree",
  when: "run",
  // No is-a decision is read: the taxonomy stage lays those over the places, so none moves what it does not name.
  reads: ["catalogue", "themes", "concepts", "ontology", "learned"],
  settings: ["references", "embeddings"],
  writes: { places: "named", "next-places": "named" },
  keeps: { branches: "named" },
  meanwhile: readTagsToPlace,
  async compute({ graphs, output, note }) {
    const tags = await readTagsToPlace(graphs);
    if (!tags) return;

    const { iris, given, space, facets } = tags;
    const [{ buildTree }, concepts] = await Promise.all([
      import("../taxonomy/branches/build-tree.js"),
      readConcepts(graphs),
    ]);
    const remembered = await readPlaces(graphs, "branches");
    const settled = currentPlaces(remembered, concepts);
    const learned = between(concepts, await readAssertions(graphs, "learned:tags"));
    const { places, doubts } = buildTree(iris, space, { facets, given, settled, learned });
    writePlaces(output("places"), places, graphs.base);
    for (const [concept, doubt] of doubts) writeDoubt(output("next-places"), concept, doubt);

    // What still holds is kept as it was stated, so that a concept that returns finds its children again.
    const moved = [...places.parents].filter(([concept, parent]) => settled.parents.get(concept) !== parent);
    const kept: Places = {
      parents: new Map([...remembered.parents, ...moved]),
      facets: new Map([...remembered.facets, ...places.facets]),
    };
    writePlaces(output("branches"), kept, graphs.base);
    const fresh = [...places.parents.keys()].filter((concept) => !settled.parents.has(concept));
    if (settled.parents.size > 0 && fresh.length > settled.parents.size) {
      note("Most tags are newer than the tree's branches. `tagloom run --regroup` starts the tree over.");
    }
  },
};

/** All that the tree is built from, but for the learned edges and the settled places. */
function readTagsToPlace(all: Graphs) {
  const reads = ["catalogue", "themes", "concepts", "ontology", "learned:grown"];
  return all.remember("tags-to-place", { reads, settings: stage.settings }, async (graphs) => {
    const [apis, concepts] = await Promise.all([readTaggedApis(graphs), readConcepts(graphs)]);
    const given = await givenParents(graphs, concepts);
    const iris = conceptsToPlace(apis, concepts, given);
    if (iris.length === 0) return undefined;

    const [{ facetsOf }, { readTagSpace }, { openWordNet }] = await Promise.all([
      import("../taxonomy/branches/facets.js"),
      import("../trained/tag-space.js"),
      import("../taxonomy/references/wordnet.js"),
    ]);
    const space = await readTagSpace(graphs, iris);
    return {
      iris,
      given,
      space,
      facets: facetsOf(space, apis, graphs.settings.references ? openWordNet() : undefined),
    };
  });
}

function between<Link extends Edge>(concepts: Concepts, edges: readonly Link[]): Link[] {
  return edges.flatMap((edge) => {
    const [child, parent] = [concepts.get(edge.child)?.iri, concepts.get(edge.parent)?.iri];
    return child && parent && child !== parent ? { ...edge, child, parent } : [];
  });
}

/** The first parent of each concept that is not for the tree to place. The tops of an imported hierarchy have null. */
async function givenParents(graphs: Graphs, concepts: Concepts): Promise<Places["parents"]> {
  const { edges } = await readVocabulary(graphs, "ontology");
  const curated = edges.length > 0 ? concepts.all.filter(({ origin }) => origin === "ontology") : [];
  const given: Places["parents"] = new Map(curated.map(({ iri }) => [iri, null]));
  for (const { child, parent } of between<Edge>(concepts, [
    ...edges,
    ...(await readAssertions(graphs, "learned:grown")),
  ])) {
    if (!given.get(child)) given.set(child, parent);
  }
  return given;
}

/** The concepts in use, with all above them, and the terms of a flat list. The most used come first. */
function conceptsToPlace(apis: TaggedApi[], concepts: Concepts, given: Places["parents"]): string[] {
  const uses = tally(apis.flatMap((api) => api.concepts));
  if (uses.size === 0) return [];
  const chosen = new Set(uses.keys());
  for (const { iri, origin } of concepts.all) if (origin !== "decision" && !given.has(iri)) chosen.add(iri);
  if ([...chosen].every((iri) => given.has(iri))) return [];
  for (const iri of chosen) chosen.add(given.get(iri) ?? iri);
  return [...chosen].sort((a, b) => (uses.get(b) ?? 0) - (uses.get(a) ?? 0) || compareText(a, b));
}

export default stage;
