import type { DecideReport } from "../../actions/decide.js";
import type { DecisionRow } from "../../actions/decisions.js";
import type { Edit } from "../../actions/edits.js";
import type { Ruling } from "../../decisions/decision.js";
import type { Reply } from "../../server/workbench/calls.js";
import { notify } from "./notices.js";
import { change } from "./project.js";

const inWords = ([{ sentence }, ...others]: DecisionRow[]): string =>
  others.length ? `${sentence} And ${others.length} more.` : sentence;

/** With no ids, takes back the last decision. */
export async function undo(ids?: string[]): Promise<void> {
  notify({ text: `Undone. ${inWords((await change("undo", { ids })).value)}` });
}

function announce({ value: { recorded, warnings }, revision }: Reply<DecideReport>): number {
  notify({
    text: [inWords(recorded), ...warnings].join(" "),
    tone: warnings.length ? "warning" : undefined,
    action: { label: "Undo", run: () => undo(recorded.map(({ id }) => id)) },
  });
  return revision;
}

/** Records rulings, says so, and gives the revision that holds them. */
export const decide = (...rulings: Ruling[]): Promise<number> =>
  change("decide", { decisions: rulings }).then(announce);

export const edit = (wanted: Edit): Promise<number> => change("edit", { edits: [wanted], create: true }).then(announce);
