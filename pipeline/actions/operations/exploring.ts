import { z } from "zod";
import { dendrogram } from "../dendrogram.js";
import { topicEvaluation } from "../evaluate.js";
import { query, savedQueries } from "../query.js";
import { topics } from "../topics.js";
import { nothing, operation } from "./operation.js";

/** Topics and queries. */
export const EXPLORING = {
  topics: operation({
    summary: "List the topics, with their tags and words",
    access: "public",
    input: nothing,
    run: (_, { view }) => topics(view),
  }),
  dendrogram: operation({
    summary: "Cluster the commonest tags",
    access: "owner",
    input: z.strictObject({ top: z.int().min(1) }),
    run: (options, { view }) => dendrogram(view, options),
  }),
  comparison: operation({
    summary: "Compare the merged topics with the tags' own",
    access: "owner",
    lane: "figures",
    input: nothing,
    run: async (_, { view }) => (await topicEvaluation(view)) ?? null,
  }),
  query: operation({
    summary: "Run a SPARQL 1.1 query, and give its results in JSON or its triples in Turtle",
    access: "public",
    lane: "sparql",
    showsGraphs: true,
    input: z.strictObject({
      query: z.string().describe("A SELECT, ASK, CONSTRUCT or DESCRIBE."),
      format: z.enum(["json", "csv", "tsv"]).optional().describe("For a SELECT, tsv is the shortest."),
    }),
    run: async ({ query: text, format }, { view }) => (await query(view, text, { format, allowedHosts: [] })).body,
  }),
  savedQueries: operation({
    summary: "List the saved SPARQL queries",
    access: "public",
    input: nothing,
    run: async () => savedQueries(),
  }),
};
