import { z } from "zod";
import { EDIT, RULING } from "../../decisions/schema.js";
import { wholeNumber } from "../../ranges.js";
import { decide, undo } from "../decide.js";
import { decideOutline } from "../decide-outline.js";
import { decisions } from "../decisions.js";
import { edit } from "../edits.js";
import { history } from "../history.js";
import { outline } from "../outline.js";
import { taxonomy } from "../taxonomy.js";
import { nothing, operation } from "./operation.js";
import { DecideReport, Decision } from "./schemas.js";

const flag = (meaning: string) => z.boolean().optional().describe(meaning);
const dryRun = flag("Only report what would be recorded.");

/** The taxonomy, and the decisions that shape it. */
export const DECIDING = {
  taxonomy: operation({
    summary: "List the concepts, with their parents",
    access: "owner",
    input: nothing,
    run: (_, { view }) => taxonomy(view),
  }),
  outline: operation({
    summary: "Give the tree as an indented list, which can be edited and recorded",
    access: "public",
    input: z.strictObject({
      concept: z.string().optional().describe("Only this concept's branch."),
      depth: wholeNumber(1).optional().describe("How many levels."),
      minApis: wholeNumber(0).optional().describe("Leaves out a concept with fewer APIs in its branch."),
    }),
    http: { method: "get", path: "/v1/outline", output: z.object({ text: z.string() }) },
    run: async (options, { view }) => ({ text: await outline(view, options) }),
  }),
  decideOutline: operation({
    summary: "Record the edits made to an outline, as one batch",
    access: "write",
    input: z.strictObject({ text: z.string().describe("The edited outline, or any part of it from its top."), dryRun }),
    http: { method: "post", path: "/v1/outline", output: DecideReport },
    run: ({ text, dryRun }, { project, agent }) => decideOutline(project, text, { dryRun, agent }),
  }),
  decisions: operation({
    summary: "List the decisions that stand, oldest first",
    access: "owner",
    input: z.strictObject({ agents: flag("Only those that agents made.") }),
    http: { method: "get", path: "/v1/decisions", output: z.array(Decision) },
    run: (options, { view }) => decisions(view, options),
  }),
  history: operation({
    summary: "List the latest batches of decisions, newest first",
    access: "owner",
    input: z.strictObject({ top: z.int().min(1), only: z.enum(["agents", "orphaned"]).optional() }),
    run: (options, { view }) => history(view, options),
  }),
  decide: operation({
    summary: "Record decisions, all or none",
    access: "write",
    input: z.strictObject({
      decisions: z.array(RULING).min(1),
      reviewer: z.string().optional(),
      create: flag("False refuses an unknown label, which otherwise makes a concept."),
      dryRun,
    }),
    http: { method: "post", path: "/v1/decisions", output: DecideReport },
    run({ decisions: rulings, ...options }, { project, agent }) {
      const places = rulings.length > 1 ? rulings.map((_, index) => `decisions[${index}]`) : undefined;
      return decide(project, rulings, { ...options, agent, places });
    },
  }),
  edit: operation({
    summary: "Edit concepts and the tags of APIs, as one batch, all or none",
    access: "write",
    input: z.strictObject({ edits: z.array(EDIT).min(1), create: flag("Lets an unknown tag make a concept."), dryRun }),
    http: { method: "post", path: "/v1/edits", output: DecideReport },
    run: ({ edits, create = false, ...options }, { project, agent }) =>
      edit(project, edits, { ...options, create, agent }),
  }),
  undo: operation({
    summary: "Take decisions back",
    access: "write",
    input: z.strictObject({
      ids: z.array(z.string()).min(1).optional().describe("With nothing named, the last batch."),
      batch: z.string().optional(),
      agents: flag("All that agents have decided."),
    }),
    http: { method: "post", path: "/v1/undo", output: z.array(Decision) },
    run: ({ ids, ...options }, { project, agent }) => undo(project, ids, { ...options, agent }),
  }),
};
