import type { DecideReport } from "../../actions/decide.js";
import type { DecisionRow } from "../../actions/decisions.js";
import type { Edit } from "../../actions/edits.js";
import type { Ruling } from "../../decisions/decision.js";
import type { InputOf, Reply } from "../../server/workbench/calls.js";
import { counted } from "../parts/format.js";
import { notify } from "./notices.js";
import { afterChanges, change } from "./project.js";
import { forThePage } from "./wording.js";

const SENTENCES_SHOWN = 2;
const STORED_AS = `tagloom-batches ${location.pathname}`;

/** The batches that this window has recorded, the latest last. They outlast a reload. */
const own = {
  get: (): string[] => JSON.parse(sessionStorage.getItem(STORED_AS) ?? "[]"),
  set: (batches: string[]) => sessionStorage.setItem(STORED_AS, JSON.stringify(batches)),
};

export function inWords(rows: Pick<DecisionRow, "sentence">[], total = rows.length): string {
  const shown = rows.slice(0, total > SENTENCES_SHOWN ? 1 : total).map(({ sentence }) => sentence);
  return [...shown, ...(total > shown.length ? [`And ${counted(total - shown.length, "more decision")}.`] : [])].join(
    " ",
  );
}

export async function undo(which: InputOf<"undo">): Promise<void> {
  // At once, so that a second U takes the batch before, and one that is gone is not tried again.
  own.set(own.get().filter((batch) => batch !== which.batch));
  const { value: undone } = await change("undo", which);
  own.set(own.get().filter((batch) => !undone.some((row) => row.batch === batch)));
  notify({ text: `Undone: ${inWords(undone)}` });
}

/** Takes back this window's last decision, also one that is still on its way, and never another window's. */
export async function undoOwn(): Promise<void> {
  await afterChanges();
  const batch = own.get().at(-1);
  if (batch) await undo({ batch });
  else notify({ text: "This window has no decision to undo. The history has everybody’s." });
}

function announce({ value: { recorded, batch, warnings }, revision }: Reply<DecideReport>): number {
  if (batch) own.set([...own.get(), batch]);
  notify({
    text: [inWords(recorded) || "It was so already.", ...warnings.slice(0, SENTENCES_SHOWN).map(forThePage)].join(" "),
    tone: warnings.length ? "warning" : undefined,
    action: batch ? { label: "Undo", run: () => undo({ batch }) } : undefined,
  });
  return revision;
}

/** Makes a call that records one batch of decisions, says so, and gives the revision that holds them. */
export const record = <Name extends "decide" | "edit" | "place" | "acceptPlacement">(
  name: Name,
  input: InputOf<Name>,
): Promise<number> => (change(name, input) as Promise<Reply<DecideReport>>).then(announce);

export const decide = (...decisions: Ruling[]): Promise<number> => record("decide", { decisions });

/** A name that is no concept's has been chosen as "Create" in a picker. */
export const edit = (...edits: Edit[]): Promise<number> => record("edit", { edits, create: true });
