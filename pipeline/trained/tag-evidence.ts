import { obtain, unique } from "../collections.js";
import { readTaggedApis } from "../graphs/apis.js";
import { readConcepts } from "../graphs/concepts.js";
import { readSourceDocuments } from "../graphs/documents.js";
import { LINK_GRAPHS, linkedClasses, readLinks } from "../graphs/links.js";
import { readSpellings } from "../graphs/spellings.js";
import { readTopics, TOPIC_GRAPHS } from "../graphs/topics.js";
import { readVocabulary } from "../graphs/vocabularies.js";
import type { EvidenceSource } from "../learner/signal.js";
import type { Gloss } from "../learner/signals/glosses.js";
import { isAsserted } from "../linking/link.js";
import { shortHash } from "../rdf/iris.js";
import type { Graphs, Inputs } from "../store/graphs.js";
import { Hierarchy } from "../taxonomy/hierarchy.js";
import type { ReferenceClass } from "../taxonomy/references/classes.js";

/** Any change to these makes the evidence stale. Of the other inputs, only a change to the part that it uses does. */
const BULK_GRAPHS = ["catalogue", "themes", "documents", "reference", ...TOPIC_GRAPHS.sl];

export const TAG_EVIDENCE_INPUTS: Required<Inputs> = {
  reads: unique([...BULK_GRAPHS, ...LINK_GRAPHS, "concepts", "spellings"]),
  settings: ["references", "closedVocabulary"],
};

/** The tags that a closed vocabulary keeps out. They can be proposed as children, under the IRIs they would get. */
async function waitingTags(graphs: Graphs): Promise<{ iri: string; labels: string[] }[]> {
  if (!graphs.settings.closedVocabulary) return [];
  const [concepts, { groups }] = await Promise.all([readConcepts(graphs), readSpellings(graphs)]);
  return groups.filter(({ iri }) => !concepts.get(iri)).map(({ iri, spellings }) => ({ iri, labels: spellings }));
}

async function importedClasses(graphs: Graphs): Promise<ReferenceClass[]> {
  const { terms, edges } = await readVocabulary(graphs, "reference");
  const hierarchy = new Hierarchy(edges);
  return terms.map(({ iri, labels }) => ({
    iri,
    labels: labels.map(({ text }) => text),
    parents: hierarchy.parents(iri),
  }));
}

/** How the resources that each concept is linked to are described. A broader resource describes something else. */
async function linkedGlosses(graphs: Graphs): Promise<Map<string, Gloss[]>> {
  const glosses = new Map<string, Gloss[]>();
  for (const { concept, relation, target } of (await readLinks(graphs)).filter(isAsserted)) {
    const { title, description } = target;
    if (relation !== "broad" && description) obtain(glosses, concept, () => []).push({ title, description });
  }
  return glosses;
}

/**
 * The candidate parents of every tag and imported concept, with their signals. A concept that only a decision made
 * is left out, so that reviewing reuses the evidence. Reads TAG_EVIDENCE_INPUTS.
 */
export async function tagEvidenceOf(graphs: Graphs): Promise<EvidenceSource> {
  const known = (await readConcepts(graphs)).all
    .filter(({ origin, tags }) => origin === "ontology" || tags.length > 0)
    .map(({ iri, label, altLabels }) => ({ iri, labels: [label, ...altLabels] }));
  const waiting = await waitingTags(graphs);
  const parents = new Set(known.map(({ iri }) => iri));
  const linked = [...(await linkedClasses(graphs))].filter(([concept]) => parents.has(concept));
  const glosses = [...(await linkedGlosses(graphs))].filter(([concept]) => parents.has(concept));
  const key = shortHash(JSON.stringify([known, waiting, linked, glosses]));
  const inputs = { reads: BULK_GRAPHS, settings: ["references"] as const, key, persist: true };
  return graphs.remember("tag-evidence", inputs, async (own) => {
    const [{ tagEvidence }, { openWordNet }, { bundledClasses }] = await Promise.all([
      import("../learner/signals/tag-evidence.js"),
      import("../taxonomy/references/wordnet.js"),
      import("../taxonomy/references/classes.js"),
    ]);
    const waitingIris = new Map(waiting.flatMap(({ iri, labels }) => labels.map((label) => [label, iri])));
    const apis = (await readTaggedApis(own)).map((api) => ({
      text: `${api.name ?? ""}\n${api.description}`,
      concepts: [...api.concepts, ...api.tags.flatMap((tag) => waitingIris.get(tag) ?? [])],
    }));
    const topics = [...(await readTopics(own, "sl"))].map(([concept, { words }]) => [concept, words] as const);
    const evidence = tagEvidence({
      concepts: [...known, ...waiting],
      apis,
      documents: (await readSourceDocuments(own)).map(({ text }) => text),
      topics: new Map(topics),
      linked: new Map(linked),
      glosses: new Map(glosses),
      imported: await importedClasses(own),
      ...(own.settings.references && { wordNet: openWordNet(), bundled: bundledClasses() }),
    });
    return { ...evidence, pairs: evidence.pairs.filter(({ parent }) => parents.has(parent)) };
  });
}
