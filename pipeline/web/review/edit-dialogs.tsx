import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { TaxonomyEntry } from "../../actions/taxonomy.js";
import type { IsAKind } from "../../decisions/decision.js";
import { ConceptPicker } from "../parts/concept-picker.js";
import { Dialog } from "../parts/dialog.js";
import { KindField, TextField } from "../parts/fields.js";
import { edit } from "../shell/decisions.js";
import { adjust } from "../shell/route.js";

export interface EditProps {
  concept: TaxonomyEntry;
  onClose(): void;
}

interface PlaceProps {
  title: string;
  action: string;
  isParentRequired?: boolean;
  onPlace(parent: string, kind: IsAKind): Promise<unknown>;
  onClose(): void;
}

export function PlaceDialog({ isParentRequired, onPlace, ...dialog }: PlaceProps): VNode {
  const [parent, setParent] = useState("");
  const [kind, setKind] = useState<IsAKind>("broader");
  return (
    <Dialog {...dialog} onSubmit={() => onPlace(parent, kind)}>
      <ConceptPicker
        label="Parent"
        placeholder={isParentRequired ? undefined : "None: at the top"}
        isRequired={isParentRequired}
        onChange={setParent}
      />
      <KindField value={kind} onChange={setKind} />
    </Dialog>
  );
}

export function MoveDialog({ concept, onClose }: EditProps): VNode {
  return (
    <PlaceDialog
      title={`Move “${concept.label}”`}
      action="Move"
      onClose={onClose}
      onPlace={(parent, kind) => edit({ edit: "move", concept: concept.iri, parent: parent || undefined, kind })}
    />
  );
}

/** Adds a concept under `concept`, or at the top. */
export function AddDialog({ concept, onClose }: Partial<EditProps> & Pick<EditProps, "onClose">): VNode {
  const [label, setLabel] = useState("");
  const [kind, setKind] = useState<IsAKind>("kind-of");
  const add = async () => {
    await edit({ edit: "add", label, parent: concept?.iri, kind });
    adjust({ concept: label.trim() });
  };
  return (
    <Dialog
      title={concept ? `Add under “${concept.label}”` : "Add a concept"}
      action="Add"
      onSubmit={add}
      onClose={onClose}
    >
      <TextField label="Label" value={label} onChange={setLabel} isRequired />
      {concept && <KindField value={kind} onChange={setKind} />}
    </Dialog>
  );
}

export function RenameDialog({ concept, onClose }: EditProps): VNode {
  const [label, setLabel] = useState(concept.label);
  const rename = () => edit({ edit: "rename", concept: concept.iri, label });
  return (
    <Dialog title={`Rename “${concept.label}”`} action="Rename" onSubmit={rename} onClose={onClose}>
      <TextField label="Label" value={label} onChange={setLabel} isRequired />
      <p class="quiet">The concept keeps its IRI.</p>
    </Dialog>
  );
}

export function MergeDialog({ concept, onClose }: EditProps): VNode {
  const [into, setInto] = useState("");
  const merge = async () => {
    await edit({ edit: "merge", concept: concept.iri, into });
    adjust({ concept: into });
  };
  return (
    <Dialog title={`Merge “${concept.label}”`} action="Merge" onSubmit={merge} onClose={onClose}>
      <ConceptPicker label="Into" onChange={setInto} isRequired />
      <p class="quiet">Its spellings, APIs and narrower concepts go to that concept.</p>
    </Dialog>
  );
}

export function DropDialog({ concept, onClose }: EditProps): VNode {
  const drop = () => edit({ edit: "drop", concept: concept.iri });
  return (
    <Dialog title={`Drop “${concept.label}”?`} action="Drop" onSubmit={drop} onClose={onClose}>
      <p>It leaves the taxonomy, and no API is tagged with it. You can undo this.</p>
    </Dialog>
  );
}
