import type { Stewardship } from "../catalogue/record.js";
import { readApis } from "../graphs/apis.js";
import { apisStewardedAs } from "../graphs/original-rows.js";
import { readTopicLabels, readTopicShares } from "../graphs/topics.js";
import { requireConcept, TREE_GRAPHS } from "../graphs/tree.js";
import { checked, wholeNumber } from "../ranges.js";
import type { Graphs, Readable } from "../store/graphs.js";
import { requireText, rounded } from "../suggest/bounds.js";
import { buildSearchIndex } from "../suggest/search/bm25.js";
import { Searcher } from "../suggest/search/searcher.js";
import { closestInSense } from "../suggest/senses.js";
import { foreignStopStems } from "../suggest/text/stop-stems.js";
import { readSenseSpace } from "../trained/senses.js";
import { TAGGED_GRAPHS } from "../trained/suggester-inputs.js";
import {
  type ApiSummary,
  apiSummary,
  type ConceptSummary,
  conceptSummary,
  readLineage,
  readTaggedCatalogue,
} from "../trained/tagged-catalogue.js";
import { readWordVectors } from "../trained/word-profiles.js";

/** `owner`, `system` and `lifecycle` filter too, and match nothing in a public view. */
export interface SearchOptions extends Stewardship {
  /** With none, every API matches, in the catalogue's order. */
  query?: string;
  /** Labels or IRIs. An API must have each of them, or a concept below it. */
  concepts?: readonly string[];
  /** The label or IRI of the concept that names a topic. Only the APIs that the topic counts match. */
  topic?: string;
  offset?: number;
  /** 20 by default. */
  limit?: number;
  /** How many facets to count; 20 by default. */
  facets?: number;
}

export interface SearchHit extends ApiSummary {
  score: number;
  description: string;
  url?: string;
  concepts: ConceptSummary[];
  /** The query's words that its text has. */
  words: string[];
  /** The concepts through which the query reached it. */
  via: ConceptSummary[];
}

export interface SearchResults {
  total: number;
  offset: number;
  results: SearchHit[];
  /** The concepts that cover most of all the matches, with how many each would leave as a further filter. */
  facets: (ConceptSummary & { count: number })[];
}

const MAX_QUERY_LENGTH = 2000;
const MOST_BY_SENSE = 30;

function readSearcher(graphs: Graphs): Promise<Searcher> {
  return graphs.remember("searcher", { reads: [...TAGGED_GRAPHS, ...TREE_GRAPHS] }, async (inputs) => {
    const [index, { tagging }, lineage] = await Promise.all([
      inputs.remember("search-index", { reads: ["catalogue"], persist: true }, async (sources) => {
        const apis = await readApis(sources);
        return buildSearchIndex(apis, foreignStopStems(apis), (await readWordVectors(sources)).descriptions);
      }),
      readTaggedCatalogue(inputs),
      readLineage(inputs, "tree"),
    ]);
    return new Searcher(index, tagging.labels, lineage);
  });
}

async function apisOfTopic(graphs: Graphs, name: string): Promise<Set<string>> {
  const [labelOf, shares] = await Promise.all([readTopicLabels(graphs), readTopicShares(graphs)]);
  const isNamed = ({ concept }: { concept: string }) => concept === name || labelOf(concept) === name;
  return new Set([...shares].flatMap(([api, own]) => (own.some(isNamed) ? api : [])));
}

/** Free-text search, widened through the taxonomy. */
export async function search(project: Readable, options: string | SearchOptions = {}): Promise<SearchResults> {
  const {
    query = "",
    concepts = [],
    offset = 0,
    limit = 20,
    facets = 20,
    topic,
    ...stewardship
  } = typeof options === "string" ? { query: options } : options;
  requireText("A search", query, MAX_QUERY_LENGTH);
  checked(wholeNumber(0), offset, "The offset");
  checked(wholeNumber(0), limit, "The limit");
  checked(wholeNumber(0), facets, "The number of facets");
  const graphs = await project.read();
  const [catalogue, searcher] = await Promise.all([readTaggedCatalogue(graphs), readSearcher(graphs)]);
  const summary = (tag: number) => conceptSummary(catalogue, tag);
  const named = await Promise.all(concepts.map((name) => requireConcept(graphs, name)));
  const filters = named.map(({ iri }) => catalogue.tagOf(iri) as number);
  const space = query.trim() ? await readSenseSpace(graphs) : undefined;
  const sensed = space && closestInSense(await space.ofTexts([{ description: query }]), space.apis, MOST_BY_SENSE);
  const found = searcher.find(query, filters, sensed);
  const stewarded = await apisStewardedAs(graphs, stewardship);
  if (stewarded) found.apis = found.apis.filter((position) => stewarded.has(catalogue.apis[position].iri));
  if (topic !== undefined) {
    const members = await apisOfTopic(graphs, topic);
    found.apis = found.apis.filter((position) => members.has(catalogue.apis[position].iri));
  }
  return {
    total: found.apis.length,
    offset,
    results: found.apis.slice(offset, offset + limit).map((position) => {
      const api = catalogue.apis[position];
      const { words, tags } = found.explain(position);
      return {
        ...apiSummary(api),
        score: rounded(found.scoreOf(position)),
        description: api.description,
        url: api.url,
        concepts: catalogue.tagging.tags[position].map(summary),
        words,
        via: tags.map(summary),
      };
    }),
    facets: searcher.facets(found.apis, facets, filters).map(({ tag, count }) => ({ ...summary(tag), count })),
  };
}
