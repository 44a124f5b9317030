import type { VNode } from "preact";
import { useId, useState } from "preact/hooks";
import type { TaxonomyEntry } from "../../actions/taxonomy.js";
import { useCall } from "../shell/project.js";
import { whole } from "./format.js";

const CHOICES_SHOWN = 6;

/** How well a concept fits lower-case text: 0 is best, and -1 is not at all. */
export function fitOf({ label, altLabels }: TaxonomyEntry, text: string): number {
  const own = label.toLowerCase();
  if (own.includes(text)) return own === text ? 0 : own.startsWith(text) ? 1 : 2;
  return altLabels.some((other) => other.toLowerCase().includes(text)) ? 3 : -1;
}

function bestFits(concepts: TaxonomyEntry[], typed: string): TaxonomyEntry[] {
  const text = typed.trim().toLowerCase();
  return concepts
    .map((concept) => ({ concept, fit: fitOf(concept, text) }))
    .filter(({ fit }) => fit >= 0)
    .sort((a, b) => a.fit - b.fit)
    .slice(0, CHOICES_SHOWN)
    .map(({ concept }) => concept);
}

interface PickerProps {
  label: string;
  placeholder?: string;
  required?: boolean;
  /** The form's field. It holds the IRI of the chosen concept, or else the text as typed. */
  name?: string;
  onChoose?(iri: string): void;
}

export function ConceptPicker({ label, placeholder, required, name, onChoose }: PickerProps): VNode {
  const concepts = useCall("taxonomy", {}).value ?? [];
  const [text, setText] = useState("");
  const [value, setValue] = useState("");
  const [active, setActive] = useState<number | undefined>(undefined);
  const listId = useId();
  const choices = active === undefined || !text.trim() ? [] : bestFits(concepts, text);
  const choose = ({ iri, label }: TaxonomyEntry) => {
    setText(label);
    setActive(undefined);
    setValue(iri);
    onChoose?.(iri);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (active === undefined || choices.length === 0) return;
    if (event.key === "ArrowDown") setActive((active + 1) % choices.length);
    else if (event.key === "ArrowUp") setActive((active + choices.length - 1) % choices.length);
    else if (event.key === "Enter") choose(choices[active]);
    else if (event.key === "Escape") setActive(undefined);
    else return;
    event.preventDefault();
  };
  return (
    <div class="picker">
      <label class="field">
        {label}
        <input
          type="text"
          role="combobox"
          autocomplete="off"
          aria-autocomplete="list"
          aria-controls={listId}
          aria-expanded={choices.length > 0}
          aria-activedescendant={choices.length ? `${listId}-${active}` : undefined}
          placeholder={placeholder}
          required={required}
          value={text}
          onKeyDown={onKeyDown}
          onBlur={() => setActive(undefined)}
          onInput={({ currentTarget: { value } }) => {
            setText(value);
            setActive(0);
            setValue(value.trim());
          }}
        />
      </label>
      <input type="hidden" name={name} value={value} />
      <div id={listId} class="box" role="listbox" aria-label="Concepts" hidden={choices.length === 0}>
        {choices.map((concept, index) => (
          <div
            key={concept.iri}
            id={`${listId}-${index}`}
            role="option"
            tabIndex={-1}
            aria-selected={index === active}
            title={concept.iri}
            onMouseDown={(event) => {
              event.preventDefault();
              choose(concept);
            }}
          >
            {concept.label} <span class="count">{concept.apis > 0 && whole(concept.apis)}</span>
          </div>
        ))}
      </div>
    </div>
  );
}
