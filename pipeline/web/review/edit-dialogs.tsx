import type { TaxonomyEntry } from "../../actions/taxonomy.js";
import type { IsAKind } from "../../decisions/decision.js";
import { ConceptPicker } from "../parts/concept-picker.js";
import { ask } from "../parts/dialog.js";
import { KindField, TextField } from "../parts/fields.js";
import { edit } from "../shell/decisions.js";
import { adjust } from "../shell/route.js";

export const askToMove = ({ iri, label }: TaxonomyEntry): void =>
  ask({
    title: `Move “${label}”`,
    action: "Move",
    body: [<ConceptPicker label="Parent" name="parent" placeholder="None: at the top" />, <KindField />],
    submit: ({ parent, kind }) =>
      edit({ edit: "move", concept: iri, parent: parent || undefined, kind: kind as IsAKind }),
  });

/** Adds a concept under `parent`, or at the top. */
export const askToAdd = (parent?: TaxonomyEntry): void =>
  ask({
    title: parent ? `Add under “${parent.label}”` : "Add a concept",
    action: "Add",
    body: [<TextField label="Label" name="label" required />, parent && <KindField initial="kind-of" />],
    async submit({ label, kind }) {
      await edit({ edit: "add", label, parent: parent?.iri, kind: kind as IsAKind });
      adjust({ concept: label.trim() });
    },
  });

export const askToRename = ({ iri, label }: TaxonomyEntry): void =>
  ask({
    title: `Rename “${label}”`,
    action: "Rename",
    body: [<TextField label="Label" name="label" initial={label} required />, "The concept keeps its IRI."],
    submit: (values) => edit({ edit: "rename", concept: iri, label: values.label }),
  });

export const askToMerge = ({ iri, label }: TaxonomyEntry): void =>
  ask({
    title: `Merge “${label}”`,
    action: "Merge",
    body: [
      <ConceptPicker label="Into" name="into" required />,
      "Its spellings, APIs and narrower concepts go to that concept.",
    ],
    async submit({ into }) {
      await edit({ edit: "merge", concept: iri, into });
      adjust({ concept: into });
    },
  });

export const askToDrop = ({ iri, label }: TaxonomyEntry): void =>
  ask({
    title: `Drop “${label}”?`,
    action: "Drop",
    body: "It leaves the taxonomy, and no API is tagged with it. You can undo this.",
    submit: () => edit({ edit: "drop", concept: iri }),
  });
