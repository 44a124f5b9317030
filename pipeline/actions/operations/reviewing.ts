import { z } from "zod";
import { NAME, RULING } from "../../decisions/schema.js";
import { PROPOSAL_TYPES } from "../../trained/proposals/proposal.js";
import { documents, documentWithMentions } from "../documents.js";
import { passagesOf } from "../passages.js";
import { proposals } from "../proposals.js";
import { placeElsewhere, reviewProgress } from "../review.js";
import { operation, probability, top } from "./operation.js";
import { Proposal } from "./schemas.js";

const WANTED = z.strictObject({
  top: top(),
  threshold: probability,
  learner: z.enum(["logistic", "pol"]).optional(),
  type: z.array(z.enum(PROPOSAL_TYPES)).optional().describe("Only proposals of these types."),
  concept: z.string().optional().describe("Only proposals about this concept."),
  machineMade: z.boolean().optional().describe("Only the taxonomy's unreviewed edges, least sure first."),
});

/** What there is to decide, and the texts behind it. */
export const REVIEWING = {
  proposals: operation({
    summary: "List what is most worth deciding next",
    access: "owner",
    lane: "learner",
    input: WANTED,
    http: { method: "get", path: "/v1/proposals", output: z.array(Proposal) },
    run: (options, { view }) => proposals(view, options),
  }),
  review: operation({
    summary: "List what to decide next, and how much of the catalogue is reviewed",
    access: "owner",
    lane: "learner",
    input: WANTED.extend({ skip: z.array(z.string()).optional() }),
    async run(options, { view }) {
      const graphs = await view.read();
      return { proposals: await proposals(graphs, options), progress: await reviewProgress(graphs) };
    },
  }),
  place: operation({
    summary: "Answer a proposal with another parent",
    access: "write",
    input: z.strictObject({ ruling: RULING, parent: NAME, reviewer: z.string().optional() }),
    run: ({ ruling, parent, reviewer }, { project }) => placeElsewhere(project, ruling, parent, { reviewer }),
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
