import type { DecideReport } from "../actions/decide.js";
import type { DecisionRow } from "../actions/decisions.js";
import type { Edit } from "../actions/edits.js";
import type { Session } from "./command.js";
import { text } from "./options.js";
import { count, warn } from "./output.js";

const ROWS_SHOWN = 20;

export const REVIEWER_OPTION = {
  reviewer: text("Who decided; your login name by default"),
} as const;

export function describeDecisions(rows: DecisionRow[], verb = "", most: number = ROWS_SHOWN): string[] {
  const lines = rows.slice(0, most).map(({ sentence }) => verb + sentence);
  return rows.length > most ? [...lines, `and ${count(rows.length - most, "more decision")}`] : lines;
}

export function showRecorded(report: DecideReport, { show }: Session, dryRun = false): void {
  show(report, ({ recorded, created }) => [
    ...(recorded.length ? describeDecisions(recorded, "", dryRun ? Infinity : ROWS_SHOWN) : ["Nothing new to record."]),
    ...(created.length ? [`New: ${created.join(", ")}`] : []),
    ...(dryRun && recorded.length ? ["This was a dry run: nothing was recorded."] : []),
  ]);
  for (const warning of report.warnings) warn(`Warning: ${warning}`);
}

export async function editAndShow(change: Edit, { reviewer }: { reviewer?: string }, session: Session): Promise<void> {
  const { edit } = await import("../actions/edits.js");
  showRecorded(await edit(session.project, change, { reviewer }), session);
}

/** A positional that the command needs. */
export const named = (describe: string) => ({ type: "string", demandOption: true, describe }) as const;

export const LANGUAGE_OPTION = {
  language: { type: "string", requiresArg: true, describe: "A language tag, such as fr" },
} as const;

export const IS_A_KIND_OPTION = {
  kind: { choices: ["kind-of", "instance-of", "broader"], describe: "The kind of is-a" },
} as const;

export const PAIR_KIND_OPTION = {
  kind: text("kind-of, instance-of, broader, same, label or tag; for a link close, exact or broad"),
} as const;
