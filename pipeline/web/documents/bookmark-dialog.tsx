import type { IsAKind, Passage } from "../../decisions/decision.js";
import { ConceptPicker } from "../parts/concept-picker.js";
import { ask } from "../parts/dialog.js";
import { ChoiceField, TextField } from "../parts/fields.js";
import { Quotation } from "../review/evidence.js";
import { decide } from "../shell/decisions.js";

const RELATIONS: [IsAKind | "name", string][] = [
  ["kind-of", "A kind of"],
  ["instance-of", "An instance of"],
  ["broader", "A part or an aspect of"],
  ["name", "Another name for"],
];

/** ST-OL's semantic bookmark: a phrase becomes a concept or a name of one, and its passage is kept as the source. */
export function askToBookmark(phrase: string, passage: Passage, isAttaching: boolean): void {
  const accepted = { verdict: "accept", passage } as const;
  ask({
    title: isAttaching ? "Attach to a concept" : "Make a concept",
    action: "Save",
    body: (
      <>
        <TextField label="Phrase" name="label" initial={phrase} required />
        <ChoiceField label="Relation" name="relation" initial={isAttaching ? "name" : "kind-of"} choices={RELATIONS} />
        <ConceptPicker
          label="Concept"
          name="other"
          canCreate
          placeholder={isAttaching ? undefined : "None: at the top"}
        />
        <Quotation quote={passage.quote} reason="Kept as the source" terms={[phrase]} />
      </>
    ),
    async submit({ label, relation, other }) {
      if (relation === "name" && !other) throw new Error("Choose the concept that it is another name for.");
      if (relation === "name") return decide({ ...accepted, type: "label", concept: other, label: label.trim() });
      if (!other) return decide({ ...accepted, type: "concept", concept: label });
      return decide({ ...accepted, type: "is-a", child: label, parent: other, kind: relation as IsAKind });
    },
  });
}
