import type { VNode } from "preact";
import type { TaxonomyEntry } from "../../actions/taxonomy.js";
import { Button } from "../parts/button.js";
import { chips } from "../parts/chips.js";
import { ConceptPicker } from "../parts/concept-picker.js";
import { ask } from "../parts/dialog.js";
import { ChoiceField, TextField } from "../parts/fields.js";
import { Part } from "../parts/layout.js";
import { edit } from "../shell/decisions.js";
import { linkWith } from "../shell/route.js";
import type { ConceptTree } from "./concept-tree.js";

const languageField = (initial?: string): VNode => (
  <TextField
    label="Language"
    name="language"
    initial={initial}
    placeholder="That of its name, or a code such as de or pt-BR"
  />
);

const askToDefine = ({ iri, label }: TaxonomyEntry, known?: { text: string; language?: string }): void =>
  ask({
    title: `Define “${label}”`,
    action: "Save",
    body: [
      <label class="field">
        Definition
        <textarea
          name="text"
          rows={4}
          defaultValue={known?.text}
          required={!known}
          placeholder={known && "Empty: it is removed"}
        />
      </label>,
      !known && languageField(),
    ],
    submit: ({ text, language }) =>
      edit({
        edit: "define",
        concept: iri,
        text: text.trim() || undefined,
        language: known?.language ?? (language?.trim() || undefined),
      }),
  });

const askToLabel = ({ iri, label: name }: TaxonomyEntry): void =>
  ask({
    title: `Add a label to “${name}”`,
    action: "Add",
    body: [
      <TextField label="Label" name="label" required />,
      languageField(),
      <ChoiceField
        label="In another language it is"
        name="role"
        choices={[
          ["name", "The concept’s name"],
          ["synonym", "A synonym"],
        ]}
      />,
    ],
    submit({ label, language: typed, role }) {
      const language = typed.trim() || undefined;
      return edit({ edit: "label", concept: iri, label, language, preferred: Boolean(language) && role === "name" });
    },
  });

const askToRelate = ({ iri, label }: TaxonomyEntry): void =>
  ask({
    title: `Relate “${label}”`,
    action: "Relate",
    body: <ConceptPicker label="To" name="other" required />,
    submit: ({ other }) => edit({ edit: "relate", concept: iri, other }),
  });

/** What a thesaurus says of a concept besides its place: definitions, labels in any language, and related concepts. */
export function Annotations({ concept: entry, tree }: { concept: TaxonomyEntry; tree: ConceptTree }): VNode {
  const { iri: concept, label: name, altLabels, labels = [], definitions = [], related = [] } = entry;
  const ownLanguage = labels.find(({ text }) => text === name)?.language;
  const translations = labels.filter(({ language }) => language && language !== ownLanguage);
  const spellings = altLabels.filter((text) => !translations.some((other) => other.text === text));
  const labelChips = [
    ...spellings.map((label) => ({
      label,
      removal: { label: `Take off “${label}”`, run: () => edit({ edit: "unlabel", concept, label }) },
    })),
    ...translations.map(({ text: label, language }) => ({
      label: `${label} (${language})`,
      removal: {
        label: `Take off “${label}” (${language})`,
        run: () => edit({ edit: "unlabel", concept, label, language }),
      },
    })),
  ];
  const relatedChips = related.flatMap((other) => {
    const label = tree.get(other)?.label;
    const removal = { label: `Unrelate ${label}`, run: () => edit({ edit: "unrelate", concept, other }) };
    return label ? [{ label, href: linkWith({ concept: other }), removal }] : [];
  });
  const adding = (text: string, open: (concept: TaxonomyEntry) => void) => (
    <Button class="small" run={() => open(entry)}>
      {text}
    </Button>
  );
  return (
    <>
      <Part title="Definitions">
        {definitions.map((known) => (
          <p key={known.language ?? ""} class="prose">
            <span lang={known.language} dir="auto">
              {known.text}
            </span>{" "}
            <small>{known.language}</small> {adding("Edit", () => askToDefine(entry, known))}
          </p>
        ))}
      </Part>
      <Part title="Other labels">{chips(labelChips)}</Part>
      <Part title="Related">{chips(relatedChips)}</Part>
      <p class="row">
        {[adding("Define", askToDefine), adding("Add a label", askToLabel), adding("Relate", askToRelate)]}
      </p>
    </>
  );
}
