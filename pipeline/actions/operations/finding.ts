import { z } from "zod";
import { TagloomError } from "../../errors.js";
import { apiLabel, readTaggedApis, requireApi } from "../../graphs/apis.js";
import { readConcepts } from "../../graphs/concepts.js";
import { readHidden } from "../../graphs/hidden.js";
import { matchConcepts } from "../match-concepts.js";
import { search } from "../search.js";
import { similar } from "../similar.js";
import { stewards, stewardshipOf } from "../stewards.js";
import { suggest, suggestForApis } from "../suggest.js";
import { topicsOfApi } from "../topics.js";
import { nothing, operation, probability, top } from "./operation.js";
import { SearchResults, SimilarApis, Suggestions } from "./schemas.js";

const api = z.string().describe("The id, name or IRI of an API in the catalogue.");
const subject = { api: api.optional(), text: z.string().optional().describe("A description, in place of an API.") };
const steward = z.string().optional().describe("Matches only in the view of the project's owner.");
const pageSize = z.int().min(0).max(1000).optional();

function apiOrText({ api, text }: { api?: string; text?: string }): { api: string } | { text: string } {
  if (api !== undefined && text === undefined) return { api };
  if (text !== undefined && api === undefined) return { text };
  throw new TagloomError("usage", 'Give either "api" or "text".');
}

/** Finding APIs, and tags for them. */
export const FINDING = {
  search: operation({
    summary: "Search the APIs, through the taxonomy",
    access: "public",
    input: z.strictObject({
      q: z.string().optional().describe("The words to find. With none, every API matches."),
      concept: z.array(z.string()).optional().describe("An API must have each of these, or a concept under it."),
      offset: z.int().min(0).optional(),
      top: pageSize,
      limit: pageSize.meta({ deprecated: true, description: 'Use "top".' }),
      topic: z.string().optional().describe("An API must have a share of the topic with this label."),
      owner: steward,
      system: steward,
      lifecycle: steward,
      facets: top(100).describe("How many concepts to offer for narrowing the search."),
    }),
    http: { method: "get", path: "/v1/search", output: SearchResults },
    async run({ q, concept = [], top, limit = top, ...options }, { view }) {
      const found = await search(view, { ...options, query: q, concepts: concept, limit });
      const concepts = await readConcepts(await view.read());
      return { ...found, filters: concept.map((name) => ({ name, label: concepts.require(name).label })) };
    },
  }),
  stewards: operation({
    summary: "List the owners, systems and lifecycles of the APIs",
    access: "owner",
    input: nothing,
    run: (_, { view }) => stewards(view),
  }),
  api: operation({
    summary: "Show one API, with its concepts and topics",
    access: "public",
    input: z.strictObject({ api }),
    async run({ api: name }, { view }) {
      const graphs = await view.read();
      const [apis, concepts] = await Promise.all([readTaggedApis(graphs), readConcepts(graphs)]);
      const found = requireApi(apis, name);
      const tags = found.concepts.map((iri) => ({ iri, label: concepts.labelOf(iri) }));
      const hiddenBy = [...(await readHidden(graphs))].flatMap(([rule, { apis }]) =>
        apis.includes(found.iri) ? rule : [],
      );
      return {
        ...found,
        ...(await stewardshipOf(graphs, found.iri)),
        label: apiLabel(found),
        concepts: tags,
        hiddenBy,
        topics: await topicsOfApi(graphs, found.iri),
      };
    },
  }),
  similar: operation({
    summary: "Find the APIs closest to an API or a description",
    access: "public",
    input: z.strictObject({ ...subject, top: top() }),
    http: { method: "get", path: "/v1/similar", output: SimilarApis },
    run: (input, { view }) => similar(view, apiOrText(input), { top: input.top }),
  }),
  suggest: operation({
    summary: "Suggest tags for an API or a description",
    access: "public",
    lane: "suggester",
    input: z.strictObject({ ...subject, top: top(100), minScore: probability }),
    http: { method: "get", path: "/v1/suggest", output: Suggestions },
    async run({ api, text, ...options }, { view }) {
      const asked = apiOrText({ api, text });
      const rows =
        "api" in asked ? suggestForApis(view, { ...options, apis: [asked.api] }) : suggest(view, asked.text, options);
      return (await rows)[0];
    },
  }),
  suggestForMany: operation({
    summary: "Suggest tags for new APIs, a row for each",
    access: "public",
    lane: "suggester",
    input: z.strictObject({
      apis: z
        .array(z.object({ id: z.string().optional(), name: z.string().optional(), description: z.string() }))
        .max(1000),
      top: top(100),
      minScore: probability,
    }),
    http: { method: "post", path: "/v1/suggest", output: z.array(Suggestions) },
    run: ({ apis, ...options }, { view }) => suggest(view, apis, options),
  }),
  matchConcepts: operation({
    summary: "Find the concepts that messy tags may stand for",
    access: "public",
    input: z.array(z.strictObject({ text: z.string(), limit: z.int().min(0), isPrefix: z.boolean().optional() })),
    run: async (requests, { view }) => matchConcepts(await view.read(), requests),
  }),
};
