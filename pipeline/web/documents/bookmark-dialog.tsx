import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { IsAKind, Passage } from "../../decisions/decision.js";
import { ConceptPicker } from "../parts/concept-picker.js";
import { Dialog } from "../parts/dialog.js";
import { ChoiceField, TextField } from "../parts/fields.js";
import { decide } from "../shell/decisions.js";

export interface Bookmark {
  phrase: string;
  passage: Passage;
}

type Relation = IsAKind | "name";

const RELATIONS: [Relation, string][] = [
  ["kind-of", "A kind of"],
  ["instance-of", "An instance of"],
  ["broader", "A part or an aspect of"],
  ["name", "Another name for"],
];

/** ST-OL's semantic bookmark: a phrase becomes a concept or a name of one, and its passage is kept as the source. */
export function BookmarkDialog(props: Bookmark & { isAttaching: boolean; onClose(): void }): VNode {
  const { phrase, passage, isAttaching, onClose } = props;
  const [label, setLabel] = useState(phrase);
  const [relation, setRelation] = useState<Relation>(isAttaching ? "name" : "kind-of");
  const [other, setOther] = useState("");
  const accepted = { verdict: "accept", passage } as const;
  const save = () => {
    if (relation === "name") return decide({ ...accepted, type: "label", concept: other, label: label.trim() });
    if (!other) return decide({ ...accepted, type: "concept", concept: label });
    return decide({ ...accepted, type: "is-a", child: label, parent: other, kind: relation });
  };
  return (
    <Dialog
      title={isAttaching ? "Attach to a concept" : "Make a concept"}
      action="Save"
      onSubmit={save}
      onClose={onClose}
    >
      <TextField label="Phrase" value={label} onChange={setLabel} isRequired />
      <ChoiceField<Relation> label="Relation" value={relation} choices={RELATIONS} onChange={setRelation} />
      <ConceptPicker
        label="Concept"
        placeholder={relation === "name" ? undefined : "None: at the top"}
        isRequired={relation === "name"}
        onChange={setOther}
      />
      <figure class="quotation">
        <blockquote>{passage.quote}</blockquote>
        <figcaption>Kept as the source</figcaption>
      </figure>
    </Dialog>
  );
}
