import { readApis } from "../../graphs/apis.js";
import { type ChangeKind, type Difference, NO_DIFFERENCE } from "../../graphs/changes.js";
import { readConceptIris, readConcepts } from "../../graphs/concepts.js";
import { readLinks } from "../../graphs/links.js";
import { readTopicLabels, readTopicNames } from "../../graphs/topics.js";
import { isAsserted } from "../../linking/link.js";
import { shortName, skos, tl } from "../../rdf/vocabulary.js";
import type { Graphs } from "../../store/graphs.js";
import { decisions } from "../decisions.js";

interface Inventory {
  /** While these graphs stay the same, so does the list. */
  reads: readonly string[];
  /** The name of each thing, by its identity. */
  list(graphs: Graphs): Promise<Iterable<[string, string]>>;
  /** For a long list, whose names take long to find. It gives the name of the few that came or went, from what `list` gave. */
  namer?(graphs: Graphs): Promise<(id: string, listed: string) => string>;
}

const PLACES = new Map([
  [skos("broader"), "under"],
  [tl("groupedUnder"), "grouped under"],
]);

/** An import itself tells which APIs it changed. */
export const INVENTORIES: Record<Exclude<ChangeKind, "apis">, Inventory> = {
  tags: {
    reads: ["catalogue"],
    list: async (graphs) => new Set((await readApis(graphs)).flatMap(({ tags }) => tags)).entries(),
  },
  concepts: {
    reads: ["concepts"],
    list: async (graphs) => (await readConceptIris(graphs)).all.map((iri) => [iri, iri]),
    namer: (graphs) => readConcepts(graphs).then((concepts) => (iri) => concepts.labelOf(iri)),
  },
  edges: {
    reads: ["taxonomy"],
    async list(graphs) {
      const edges: [string, string][] = [];
      await graphs.scan("taxonomy", ({ subject, predicate, object }) => {
        const place = PLACES.get(predicate);
        if (place) edges.push([`${subject} ${object}`, place]);
      });
      return edges;
    },
    async namer(graphs) {
      const concepts = await readConcepts(graphs);
      return (pair, place) =>
        pair
          .split(" ")
          .map((iri) => concepts.labelOf(iri))
          .join(` ${place} `);
    },
  },
  topics: {
    reads: ["ancestors"],
    async list(graphs) {
      const [labelOf, names] = await Promise.all([readTopicLabels(graphs), readTopicNames(graphs)]);
      return [...new Set(names.values())].map((concept) => [concept, labelOf(concept)]);
    },
  },
  links: {
    reads: ["links"],
    async list(graphs) {
      const [concepts, links] = await Promise.all([readConcepts(graphs), readLinks(graphs)]);
      return links
        .filter(isAsserted)
        .map(({ concept, target }) => [
          `${concept} ${target.iri}`,
          `${concepts.labelOf(concept)} to ${shortName(target.iri)}`,
        ]);
    },
  },
  orphanedDecisions: {
    reads: ["catalogue", "concepts", "ontology"],
    async list(graphs) {
      if (!graphs.has("decisions")) return [];
      return (await decisions(graphs)).filter(({ orphaned }) => orphaned).map(({ id, sentence }) => [id, sentence]);
    },
  },
};

export async function differenceIn(
  { reads, list, namer }: Inventory,
  before: Graphs,
  after: Graphs,
): Promise<Difference> {
  if (before.fingerprint({ reads }) === after.fingerprint({ reads })) return NO_DIFFERENCE;
  const named = async (graphs: Graphs, items: [string, string][]) => {
    const nameOf = items.length ? await namer?.(graphs) : undefined;
    return items.map(([id, listed]) => ({ id, name: nameOf?.(id, listed) ?? listed }));
  };
  // In turn, so that what is remembered afterwards is the newer revision.
  const gone = new Map(before.entries(...reads).length ? await list(before) : []);
  const come = [...new Map(await list(after))].filter(([id]) => !gone.delete(id));
  const removed = await named(before, [...gone]);
  return { added: await named(after, come), changed: [], removed };
}
