import { z } from "zod";
import { RULING } from "../../decisions/schema.js";
import { decide, undo } from "../decide.js";
import { decisions } from "../decisions.js";
import { edit } from "../edits.js";
import { taxonomy } from "../taxonomy.js";
import { nothing, operation } from "./operation.js";
import { DecideReport, Decision, WantedEdit } from "./schemas.js";

/** The taxonomy, and the decisions that shape it. */
export const DECIDING = {
  taxonomy: operation({
    summary: "List the concepts, with their parents",
    access: "owner",
    input: nothing,
    run: (_, { view }) => taxonomy(view),
  }),
  decisions: operation({
    summary: "List the decisions that stand, oldest first",
    access: "owner",
    input: nothing,
    http: { method: "get", path: "/v1/decisions", output: z.array(Decision) },
    run: (_, { view }) => decisions(view),
  }),
  history: operation({
    summary: "List the latest decisions, newest first",
    access: "owner",
    input: z.strictObject({ top: z.int().min(1) }),
    async run({ top }, { view }) {
      const all = await decisions(view);
      return { total: all.length, latest: all.slice(-top).reverse() };
    },
  }),
  decide: operation({
    summary: "Record decisions, all or none",
    access: "write",
    input: z.strictObject({ decisions: z.array(RULING).min(1), reviewer: z.string().optional() }),
    http: { method: "post", path: "/v1/decisions", output: DecideReport },
    run({ decisions: rulings, reviewer }, { project }) {
      const places = rulings.length > 1 ? rulings.map((_, index) => `decisions[${index}]`) : undefined;
      return decide(project, rulings, { reviewer, places });
    },
  }),
  edit: operation({
    summary: "Add, rename, split, move, merge or drop a concept, or tag an API",
    access: "write",
    input: WantedEdit,
    run: (wanted, { project }) => edit(project, wanted),
  }),
  undo: operation({
    summary: "Take decisions back",
    access: "write",
    input: z.strictObject({ ids: z.array(z.string()).min(1).optional().describe("With none, the last batch.") }),
    http: { method: "post", path: "/v1/undo", output: z.array(Decision) },
    run: ({ ids }, { project }) => undo(project, ids),
  }),
};
