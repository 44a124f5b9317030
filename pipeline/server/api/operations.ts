import { z } from "zod";
import { decide, undo } from "../../actions/decide.js";
import { decisions } from "../../actions/decisions.js";
import { TagloomError } from "../../errors.js";
import type { Project } from "../../store/project.js";
import type { View } from "../views.js";
import { type ActionThreads, withShownIris } from "./action-threads.js";
import { DecideReport, Decision, Proposal, Ruling, SearchResults, SimilarApis, Suggestions } from "./schemas.js";

interface Means {
  view: View;
  threads: ActionThreads;
  /** Only the owner's operations may touch it. */
  project: Project;
}

export interface Operation<Input extends z.ZodObject = z.ZodObject, Output extends z.ZodType = z.ZodType> {
  id: string;
  method: "get" | "post";
  path: string;
  summary: string;
  isOwners?: boolean;
  /** The URL's parameters for a GET, and the body for a POST. */
  input: Input;
  output: Output;
  run(input: z.output<Input>, means: Means): Promise<z.output<Output>>;
}

/** Has the compiler check that an action gives what its schema promises. */
const operation = <Input extends z.ZodObject, Output extends z.ZodType>(spec: Operation<Input, Output>): Operation =>
  spec;

const MAX_PAGE = 1000;
const MAX_TEXTS = 1000;

const top = (most: number) => z.int().min(1).max(most).optional();
const probability = z.number().min(0).max(1).optional();
const subject = {
  api: z.string().optional().describe("The id, name or IRI of an API in the catalogue."),
  text: z.string().optional().describe("A description, in place of an API."),
};

function apiOrText({ api, text }: { api?: string; text?: string }): { api: string } | { text: string } {
  if (api !== undefined && text === undefined) return { api };
  if (text !== undefined && api === undefined) return { text };
  throw new TagloomError("usage", 'Give either "api" or "text".');
}

export const OPERATIONS: Operation[] = [
  operation({
    id: "search",
    method: "get",
    path: "/v1/search",
    summary: "Search the APIs, through the taxonomy",
    input: z.strictObject({
      q: z.string().optional().describe("With none, every API matches."),
      concept: z.array(z.string()).optional().describe("An API must have each of these, or a concept under it."),
      offset: z.int().min(0).optional(),
      limit: z.int().min(0).max(MAX_PAGE).optional(),
    }),
    output: SearchResults,
    run: ({ q: query, concept: concepts, ...page }, { view, threads }) =>
      threads.call(view, "search", { query, concepts, ...page }),
  }),
  operation({
    id: "similar",
    method: "get",
    path: "/v1/similar",
    summary: "Find the APIs closest to an API or a description",
    input: z.strictObject({ ...subject, top: top(MAX_PAGE) }),
    output: SimilarApis,
    run: (input, { view, threads }) => threads.call(view, "similar", apiOrText(input), { top: input.top }),
  }),
  operation({
    id: "suggest",
    method: "get",
    path: "/v1/suggest",
    summary: "Suggest tags for an API or a description",
    input: z.strictObject({ ...subject, top: top(100), minScore: probability }),
    output: Suggestions,
    async run({ api, text, ...options }, { view, threads }) {
      const asked = apiOrText({ api, text });
      const [row] = await ("api" in asked
        ? threads.call(view, "suggestForApis", { ...options, apis: [asked.api] })
        : threads.call(view, "suggest", asked.text, options));
      return row;
    },
  }),
  operation({
    id: "suggestForMany",
    method: "post",
    path: "/v1/suggest",
    summary: "Suggest tags for new APIs, a row for each",
    input: z.strictObject({
      apis: z
        .array(z.object({ id: z.string().optional(), name: z.string().optional(), description: z.string() }))
        .max(MAX_TEXTS),
      top: top(100),
      minScore: probability,
    }),
    output: z.array(Suggestions),
    run: ({ apis, ...options }, { view, threads }) => threads.call(view, "suggest", apis, options),
  }),
  operation({
    id: "proposals",
    method: "get",
    path: "/v1/proposals",
    summary: "List what is most worth deciding next",
    isOwners: true,
    input: z.strictObject({
      top: top(MAX_PAGE),
      threshold: probability,
      learner: z.enum(["logistic", "pol"]).optional(),
      concept: z.string().optional().describe("Only proposals about this concept."),
    }),
    output: z.array(Proposal),
    run: (options, { view, threads }) => threads.call(view, "proposals", options),
  }),
  operation({
    id: "decisions",
    method: "get",
    path: "/v1/decisions",
    summary: "List the decisions that stand, oldest first",
    isOwners: true,
    input: z.strictObject({}),
    output: z.array(Decision),
    run: (input, { view }) => withShownIris(view, input, () => decisions(view.working)),
  }),
  operation({
    id: "decide",
    method: "post",
    path: "/v1/decisions",
    summary: "Record decisions, all or none",
    isOwners: true,
    input: z.strictObject({ decisions: z.array(Ruling).min(1), reviewer: z.string().optional() }),
    output: DecideReport,
    run: ({ decisions: rulings, reviewer }, { view, project }) => {
      const places = rulings.map((_, index) => `decisions[${index}]`);
      return withShownIris(view, rulings, (stored) => decide(project, stored, { reviewer, places }));
    },
  }),
  operation({
    id: "undo",
    method: "post",
    path: "/v1/undo",
    summary: "Take decisions back",
    isOwners: true,
    input: z.strictObject({ ids: z.array(z.string()).min(1).optional().describe("With none, the last batch.") }),
    output: z.array(Decision),
    run: ({ ids }, { project }) => undo(project, ids),
  }),
];
