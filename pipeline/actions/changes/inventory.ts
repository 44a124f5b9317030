import { readApis } from "../../graphs/apis.js";
import { type ChangeKind, type Difference, NO_DIFFERENCE } from "../../graphs/changes.js";
import { readConcepts } from "../../graphs/concepts.js";
import { readLinks } from "../../graphs/links.js";
import { readTopicLabels, readTopicNames } from "../../graphs/topics.js";
import { readTree, TREE_GRAPHS } from "../../graphs/tree.js";
import { isAsserted } from "../../linking/link.js";
import { shortName } from "../../rdf/vocabulary.js";
import type { Graphs } from "../../store/graphs.js";
import { decisions } from "../decisions.js";

interface Inventory {
  /** While these graphs stay the same, so does the list. */
  reads: readonly string[];
  /** The name of each thing, by its identity. */
  list(graphs: Graphs): Promise<Iterable<[string, string]>>;
}

/** An import itself tells which APIs it changed. */
export const INVENTORIES: Record<Exclude<ChangeKind, "apis">, Inventory> = {
  tags: {
    reads: ["catalogue"],
    list: async (graphs) => new Set((await readApis(graphs)).flatMap(({ tags }) => tags)).entries(),
  },
  concepts: {
    reads: ["concepts"],
    list: async (graphs) => (await readConcepts(graphs)).all.map(({ iri, label }) => [iri, label]),
  },
  edges: {
    reads: TREE_GRAPHS,
    async list(graphs) {
      const [concepts, { edges }] = await Promise.all([readConcepts(graphs), readTree(graphs)]);
      return edges.map(({ child, parent, kind }) => [
        `${child} ${parent}`,
        `${concepts.labelOf(child)} ${kind === "grouped" ? "grouped under" : "under"} ${concepts.labelOf(parent)}`,
      ]);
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

export async function differenceIn({ reads, list }: Inventory, before: Graphs, after: Graphs): Promise<Difference> {
  if (before.fingerprint({ reads }) === after.fingerprint({ reads })) return NO_DIFFERENCE;
  // In turn, so that what is remembered afterwards is the newer revision.
  const then = new Map(before.entries(...reads).length ? await list(before) : []);
  const now = new Map(await list(after));
  const onlyIn = (these: typeof now, those: typeof now) =>
    [...these].filter(([id]) => !those.has(id)).map(([id, name]) => ({ id, name }));
  return { added: onlyIn(now, then), changed: [], removed: onlyIn(then, now) };
}
