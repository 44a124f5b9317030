import { z } from "zod";
import type { Edit } from "../../actions/edits.js";
import { SOURCE_KINDS } from "../../actions/sources.js";
import type { Ruling } from "../../decisions/decision.js";

const name = z.string();
const kind = z.enum(["kind-of", "instance-of", "broader"]).optional();
const passage = z.object({ document: name, quote: z.string(), start: z.int().min(0).optional() }).optional();
const ruled = z.object({ verdict: z.enum(["accept", "reject"]), passage });

export const ruling: z.ZodType<Ruling, Ruling> = z.discriminatedUnion("type", [
  ruled.extend({ type: z.literal("is-a"), child: name, parent: name, kind }),
  ruled.extend({ type: z.literal("same"), concept: name, into: name }),
  ruled.extend({ type: z.literal("concept"), concept: name }),
  ruled.extend({ type: z.literal("label"), concept: name, label: name }),
  ruled.extend({ type: z.literal("tag"), api: name, concept: name }),
  ruled.extend({
    type: z.literal("link"),
    concept: name,
    target: name,
    relation: z.enum(["close", "exact", "broad"]).optional(),
  }),
]);

export const wantedEdit: z.ZodType<Edit, Edit> = z.discriminatedUnion("edit", [
  z.object({ edit: z.literal("add"), label: name, parent: name.optional(), kind, passage }),
  z.object({ edit: z.literal(["rename", "split"]), concept: name, label: name }),
  z.object({ edit: z.literal("move"), concept: name, parent: name.optional(), kind }),
  z.object({ edit: z.literal("merge"), concept: name, into: name }),
  z.object({ edit: z.literal("drop"), concept: name }),
  z.object({ edit: z.literal(["tag", "untag"]), api: name, concept: name }),
]);

export const sourceKind = z.enum(SOURCE_KINDS);

export const readOptions = z
  .object({
    fields: z.partialRecord(z.enum(["id", "name", "description", "tags", "url"]), name),
    skipInvalid: z.boolean(),
    tagSeparator: z.string(),
    encoding: z.string(),
    recordsAt: z.string(),
    sheet: z.string(),
  })
  .partial();
