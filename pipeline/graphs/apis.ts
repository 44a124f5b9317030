import { merged } from "../catalogue/identity.js";
import type { ApiRecord, Stewardship } from "../catalogue/record.js";
import { groupBy, obtain, unique } from "../collections.js";
import { TagloomError } from "../errors.js";
import type { GraphWriter } from "../rdf/graph-writer.js";
import { isIri } from "../rdf/iris.js";
import { dcat, dct, schema, tl } from "../rdf/vocabulary.js";
import type { GraphEntry } from "../store/folder/manifest.js";
import type { Graphs } from "../store/graphs.js";
import { ambiguousName } from "../text/ambiguous-name.js";

export interface Api extends Omit<ApiRecord, "original" | "layout" | "file" | "tagForm" | keyof Stewardship> {
  iri: string;
  id: string;
  /** The first source that lists it. */
  source: string;
}

export interface TaggedApi extends Api {
  /** The IRIs of its concepts, after merges and decisions. */
  concepts: string[];
}

const [IDENTIFIER, TITLE, DESCRIPTION] = ["identifier", "title", "description"].map(dct);
const [KEYWORD, LANDING_PAGE, THEME] = ["keyword", "landingPage", "theme"].map(dcat);
const [ENDPOINT, SPECIFICATION] = ["endpointURL", "endpointDescription"].map(dcat);
const [LICENSE, RIGHTS] = ["license", "rights"].map(dct);
const TAG_STATEMENT = tl("tagStatement");
const TYPES = [dcat("DataService"), schema("WebAPI")];

export function writeApi(graph: GraphWriter, api: Api): void {
  const { iri, id, name, description, tags, license } = api;
  for (const type of TYPES) graph.type(iri, type);
  graph
    .text(iri, IDENTIFIER, id)
    .text(iri, TITLE, name)
    .text(iri, DESCRIPTION, description || undefined);
  for (const tag of tags) graph.text(iri, KEYWORD, tag);
  for (const text of unique((api.tagStatements ?? []).map((each) => JSON.stringify(each))))
    graph.text(iri, TAG_STATEMENT, text);
  graph.link(iri, LANDING_PAGE, api.url).link(iri, SPECIFICATION, api.specification);
  for (const endpoint of api.endpoints ?? []) graph.link(iri, ENDPOINT, endpoint);
  // DCAT's licence is a document. One that is only named is a statement of rights.
  if (license && /^https?:/i.test(license) && isIri(license)) graph.link(iri, LICENSE, license);
  else graph.text(iri, RIGHTS, license);
}

const sourceOf = ({ name }: GraphEntry): string => name.slice("catalogue:".length);

/** The APIs of one source, in its order. */
export async function readSource(graphs: Graphs, source: string): Promise<Api[]> {
  const [entry] = graphs.entries(`catalogue:${source}`);
  return entry ? listedIn(graphs, entry) : [];
}

async function listedIn(graphs: Graphs, entry: GraphEntry): Promise<Api[]> {
  const source = sourceOf(entry);
  const apis = new Map<string, Api>();
  await graphs.scanGraph(entry, ({ subject: iri, predicate, object }) => {
    const api = obtain(apis, iri, () => ({ iri, id: iri, description: "", tags: [], source }));
    if (predicate === KEYWORD) api.tags.push(object);
    else if (predicate === IDENTIFIER) api.id = object;
    else if (predicate === TITLE) api.name = object;
    else if (predicate === DESCRIPTION) api.description = object;
    else if (predicate === LANDING_PAGE) api.url = object;
    else if (predicate === ENDPOINT) api.endpoints = [...(api.endpoints ?? []), object];
    else if (predicate === TAG_STATEMENT) api.tagStatements = [...(api.tagStatements ?? []), JSON.parse(object)];
    else if (predicate === SPECIFICATION) api.specification = object;
    else if (predicate === LICENSE || predicate === RIGHTS) api.license = object;
  });
  return [...apis.values()];
}

/** The names of the catalogue's sources. */
export function catalogueSources(graphs: Graphs): string[] {
  return graphs.entries("catalogue").map(sourceOf);
}

/** What each source lists. */
export async function readListings(graphs: Graphs): Promise<Map<string, Api[]>> {
  const listings = new Map<string, Api[]>();
  for (const entry of graphs.entries("catalogue")) listings.set(sourceOf(entry), await listedIn(graphs, entry));
  return listings;
}

/** Every API once, with its tags as typed. Reads "catalogue", unless an import passes the `listings` that it holds. */
export function readApis(graphs: Graphs, listings?: Map<string, Api[]>): Promise<Api[]> {
  return graphs.remember("apis", { reads: ["catalogue"], persist: true }, async (inputs) => {
    const bySource = listings ?? (await readListings(inputs));
    const listed = catalogueSources(inputs).flatMap((source) => bySource.get(source) ?? []);
    return [...groupBy(listed, ({ iri }) => iri).values()].map((same) => same.reduce(merged));
  });
}

/** The id of an API that came without one: the end of a minted IRI, or else the IRI. */
export function standInId(iri: string): string {
  return /(?<=\/)[a-z\d-]*_[\da-f]{10}$/.exec(iri)?.[0] ?? iri;
}

/** The id that the user gave, if any. */
export function ownId({ id, iri }: Api): string | undefined {
  return id === standInId(iri) ? undefined : id;
}

/** Every API with its concepts. Reads "catalogue" and "themes". */
export function readTaggedApis(graphs: Graphs): Promise<TaggedApi[]> {
  return graphs.remember("tagged-apis", { reads: ["catalogue", "themes"] }, async (inputs) => {
    const themes = new Map<string, string[]>();
    await inputs.scan("themes", ({ subject, predicate, object }) => {
      if (predicate === THEME) obtain(themes, subject, () => []).push(object);
    });
    return (await readApis(inputs)).map((api) => ({ ...api, concepts: themes.get(api.iri) ?? [] }));
  });
}

export const apiLabel = ({ name, id }: Api): string => name ?? id;

/** The API that a user means by an IRI, an id or a name, if there is one. An ambiguous name is refused. */
export function findApi<Found extends Api>(apis: readonly Found[], name: string): Found | undefined {
  const lower = name.toLowerCase();
  const tests = [
    (api: Api) => api.iri === name,
    (api: Api) => api.id === name,
    (api: Api) => api.name?.toLowerCase() === lower,
  ];
  for (const test of tests) {
    const matches = apis.filter(test);
    if (matches.length === 1) return matches[0];
    if (matches.length === 0) continue;
    throw ambiguousName(name, "APIs", matches, (api) => [`"${apiLabel(api)}"`, api.description]);
  }
  return undefined;
}

export function requireApi<Found extends Api>(apis: readonly Found[], name: string): Found {
  const api = findApi(apis, name);
  if (!api) throw new TagloomError("not-found", `No API has the id, name or IRI "${name}".`);
  return api;
}
