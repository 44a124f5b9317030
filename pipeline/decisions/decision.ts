import type { z } from "zod";
import { compareText } from "../collections.js";
import type * as schema from "./schema.js";

export type Verdict = z.infer<typeof schema.VERDICT>;
export type IsAKind = z.infer<typeof schema.IS_A_KIND>;
export type LinkRelation = z.infer<typeof schema.LINK_RELATION>;
export type Passage = z.infer<typeof schema.PASSAGE>;
export type Reference = z.infer<typeof schema.REFERENCE>;
export type Ruling = z.infer<typeof schema.RULING>;
export type LoggedRuling = z.infer<typeof schema.LOGGED_RULING>;

export type Decision = LoggedRuling & {
  id: string;
  /** Decisions made by one command share a batch, which `undo` takes back whole. */
  batch: string;
};

export type DecisionOf<Type extends Decision["type"]> = Extract<Decision, { type: Type }>;

/** Oldest first. Time comes before the id, which an imported decision gets only when it arrives. */
export const compareDecisions = (a: Decision, b: Decision): number =>
  compareText(a.time, b.time) || Number(a.id) - Number(b.id);

/** The fields that hold a ruling's subject and, if that is a concept too, its object. */
export const PARTIES: Record<Decision["type"], string[]> = {
  "is-a": ["child", "parent"],
  same: ["concept", "into"],
  tag: ["api", "concept"],
  concept: ["concept"],
  label: ["concept"],
  definition: ["concept"],
  related: ["concept", "other"],
  link: ["concept"],
};

export const partiesOf = (ruling: LoggedRuling): Reference[] =>
  PARTIES[ruling.type].map((field) => Reflect.get(ruling, field));

export const conceptsOf = (ruling: LoggedRuling): Reference[] =>
  ruling.type === "tag" ? [ruling.concept] : partiesOf(ruling);

/** The same ruling with its concepts and its API referred to in another way. */
export function mapNames<Name>(
  ruling: { type: Decision["type"] },
  map: (name: Name, field: string) => unknown,
): object {
  const names = PARTIES[ruling.type].map((field) => [field, map(Reflect.get(ruling, field), field)]);
  return { ...ruling, ...Object.fromEntries(names) };
}
