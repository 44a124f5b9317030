import { z } from "zod";
import { documents, documentWithMentions } from "../documents.js";
import { passagesOf } from "../passages.js";
import { proposals } from "../proposals.js";
import { QUEUES, type QueueName } from "../queue.js";
import { operation, probability, top } from "./operation.js";
import { Proposal } from "./schemas.js";

/** What there is to decide, and the texts behind it. */
export const REVIEWING = {
  proposals: operation({
    summary: "List what is most worth deciding next",
    access: "owner",
    lane: "learner",
    input: z.strictObject({
      top: top(),
      threshold: probability,
      learner: z.enum(["logistic", "pol"]).optional(),
      concept: z.string().optional().describe("Only proposals about this concept."),
      machineMade: z.boolean().optional().describe("The taxonomy's unreviewed edges instead, least sure first."),
    }),
    http: { method: "get", path: "/v1/proposals", output: z.array(Proposal) },
    run: (options, { view }) => proposals(view, options),
  }),
  queue: operation({
    summary: "List the questions of a review queue",
    access: "owner",
    lane: "learner",
    input: z.strictObject({
      queue: z.enum(Object.keys(QUEUES) as QueueName[]),
      threshold: probability.unwrap(),
      top: top().unwrap(),
    }),
    run: async ({ queue, ...bounds }, { view }) => QUEUES[queue](await view.read(), bounds),
  }),
  passages: operation({
    summary: "List the passages that were cited for a concept",
    access: "owner",
    input: z.strictObject({ concept: z.string() }),
    run: async ({ concept }, { view }) => ({ concept, passages: await passagesOf(view, concept) }),
  }),
  documents: operation({
    summary: "List the texts to learn from",
    access: "owner",
    input: z.strictObject({ search: z.string(), limit: z.int().min(1) }),
    run: (options, { view }) => documents(view, options),
  }),
  document: operation({
    summary: "Show a text, with the concepts that it mentions",
    access: "owner",
    input: z.strictObject({ iri: z.string() }),
    run: ({ iri }, { view }) => documentWithMentions(view, iri),
  }),
};
