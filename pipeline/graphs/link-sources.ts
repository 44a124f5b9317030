import { createHash } from "node:crypto";
import { unique } from "../collections.js";
import { buildProfiles } from "../linking/build-profiles.js";
import { namesOf } from "../linking/names.js";
import type { LinkProfile } from "../linking/profile.js";
import { isListedIn, type Lookups, type NamedConcept } from "../linking/propose-links.js";
import { widerNamesAmong } from "../linking/wider-names.js";
import type { Triple } from "../rdf/triple.js";
import type { GraphEntry } from "../store/folder/manifest.js";
import type { Graphs } from "../store/graphs.js";
import { openWordNet } from "../taxonomy/references/wordnet.js";
import { readWordVectors } from "../trained/word-profiles.js";
import { readTaggedApis } from "./apis.js";
import { readConcepts } from "./concepts.js";
import { bundledLookups } from "./link-sources/bundled.js";
import { referenceTriples } from "./link-sources/reference.js";
import { isName, type LinkSource, sourceInMemory } from "./link-sources/source.js";
import { readTopics } from "./topics.js";
import { readVocabulary } from "./vocabularies.js";

const NO_LOOKUPS: Lookups = { resources: new Map(), starter: new Set(), classes: new Map(), references: [] };

/** Decided and learned edges are left out: reviewing them must not redo the links. */
async function readProfiles(graphs: Graphs): Promise<LinkProfile[]> {
  const [concepts, apis, { edges }, topics] = await Promise.all([
    readConcepts(graphs),
    readTaggedApis(graphs),
    readVocabulary(graphs, "ontology"),
    readTopics(graphs, "sl"),
  ]);
  const topicWords = new Map([...topics].map(([iri, { words }]) => [iri, words.map(({ word }) => word)]));
  const taggings = apis.map((api) => api.concepts);
  return buildProfiles(concepts.all, { taggings, vectors: await readWordVectors(graphs), edges, topicWords });
}

async function triplesIn(graphs: Graphs, entry: GraphEntry): Promise<Triple[]> {
  const triples: Triple[] = [];
  await graphs.scanGraph(entry, (triple) => triples.push(triple));
  return triples;
}

/** A dump has its index as an attachment, and an endpoint's answers are the graph itself. */
async function dbpediaSource(graphs: Graphs, entry: GraphEntry): Promise<LinkSource> {
  const index = graphs.attachmentPath(entry);
  return index
    ? (await import("./link-sources/dump/dump-index.js")).dumpSource(index)
    : sourceInMemory(await triplesIn(graphs, entry));
}

function readReferences(graphs: Graphs): Promise<Triple[][]> {
  return graphs.remember("link-references", { reads: ["reference"] }, (own) =>
    Promise.all(own.entries("reference").map(async (entry) => referenceTriples(await triplesIn(own, entry)))),
  );
}

function readReferenceLabels(graphs: Graphs): Promise<string[]> {
  return graphs.remember("reference-labels", { reads: ["reference"], persist: true }, async (own) =>
    unique((await readReferences(own)).flatMap((triples) => triples.filter(isName).map(({ object }) => object))),
  );
}

/** The candidates of the names in imported sources, kept until a name or a source changes. */
function lookUpNames(graphs: Graphs, concepts: NamedConcept[]): Promise<Partial<Lookups>> {
  const { references } = graphs.settings;
  const keys = unique(concepts.flatMap(({ names, wider = [] }) => [...names, ...wider].map(({ key }) => key)));
  const key = createHash("sha256").update(keys.join("\n")).digest("hex");
  const inputs = { reads: ["dbpedia", "reference"], settings: ["references"] as const, key, persist: true };
  return graphs.remember("link-lookups", inputs, async (own) => {
    const { findResources, findTerms } = await import("./link-sources/lookups.js");
    const imported = await Promise.all(own.entries("dbpedia").map((entry) => dbpediaSource(own, entry)));
    return {
      ...(imported.length > 0 && { resources: findResources(imported, references, keys) }),
      references: (await readReferences(own)).map((triples) => findTerms(triples, keys)),
    };
  });
}

/** Every concept, or those given, with its names, and what the sources have under those names. */
export async function readLinkQuestions(
  graphs: Graphs,
  profiles?: LinkProfile[],
): Promise<{ concepts: NamedConcept[]; lookups: Lookups }> {
  const { references } = graphs.settings;
  const bundled = references ? bundledLookups() : NO_LOOKUPS;
  const isImported = graphs.has("dbpedia") || graphs.has("reference");
  // Given profiles are only evidence for edges, which has no use for a wider term.
  const widerNamesOf =
    profiles || !graphs.has("reference")
      ? undefined
      : widerNamesAmong(await readReferenceLabels(graphs), references ? openWordNet() : undefined);
  const isListed = isImported ? undefined : (key: string) => isListedIn(bundled, key);
  const concepts = (profiles ?? (await readProfiles(graphs))).map((profile) => ({
    profile,
    names: namesOf(profile, isListed),
    wider: widerNamesOf?.(profile.label),
  }));
  return { concepts, lookups: { ...bundled, ...(isImported && (await lookUpNames(graphs, concepts))) } };
}
