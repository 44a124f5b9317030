import { z } from "zod";
import { dendrogram } from "../dendrogram.js";
import { topicEvaluation } from "../evaluate.js";
import { savedQueries } from "../query.js";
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
    input: nothing,
    run: async (_, { view }) => (await topicEvaluation(view)) ?? null,
  }),
  savedQueries: operation({
    summary: "List the saved SPARQL queries",
    access: "public",
    input: nothing,
    run: async () => savedQueries(),
  }),
};
