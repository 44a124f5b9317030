import { distance } from "fastest-levenshtein";
import type { VNode } from "preact";
import { useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { TaxonomyEntry } from "../../actions/taxonomy.js";
import { useTree } from "../shell/tree.js";
import { whole } from "./format.js";

const CHOICES_SHOWN = 6;

/** How well a concept fits lower-case text: 0 is best, and -1 is not at all. */
export function fitOf({ label, altLabels }: Pick<TaxonomyEntry, "label" | "altLabels">, text: string): number {
  const own = label.toLowerCase();
  if (own.includes(text)) return own === text ? 0 : own.startsWith(text) ? 1 : 2;
  return altLabels.some((other) => other.toLowerCase().includes(text)) ? 3 : -1;
}

/** The concepts that hold the text or, failing that, those that it may be a typo for. */
function bestFits(concepts: TaxonomyEntry[], text: string): TaxonomyEntry[] {
  const ranked = (fit: (concept: TaxonomyEntry) => number) =>
    concepts
      .map((concept) => ({ concept, fit: fit(concept) }))
      .filter(({ fit }) => fit >= 0)
      .sort((a, b) => a.fit - b.fit)
      .slice(0, CHOICES_SHOWN)
      .map(({ concept }) => concept);
  const holding = ranked((concept) => fitOf(concept, text));
  if (holding.length > 0) return holding;
  return ranked(({ label }) => {
    const slips = distance(label.toLowerCase(), text);
    return slips <= Math.min(2, text.length / 3) ? slips : -1;
  });
}

interface PickerProps {
  label: string;
  placeholder?: string;
  required?: boolean;
  /** Offers to make a concept of what was typed. */
  canCreate?: boolean;
  /** The form's field. It holds the chosen concept's IRI, or the label of the one to create. */
  name?: string;
  initial?: TaxonomyEntry;
  onChoose?(iri: string): void;
}

/** A concept is only ever chosen from the list, or named exactly. A form cannot be sent with other text in it. */
export function ConceptPicker({
  label,
  placeholder,
  required,
  canCreate,
  name,
  initial,
  onChoose,
}: PickerProps): VNode {
  const { concepts } = useTree().tree;
  const [text, setText] = useState(initial?.label ?? "");
  const [chosen, setChosen] = useState(initial?.iri);
  /** Undefined while the list is closed. */
  const [active, setActive] = useState<number>();
  const input = useRef<HTMLInputElement>(null);
  const listId = useId();
  const typed = text.trim().toLowerCase();
  const fits = useMemo(() => (typed ? bestFits(concepts, typed) : []), [concepts, typed]);
  const named = fits.filter((concept) => concept.label.toLowerCase() === typed);
  const value = chosen ?? (named.length === 1 ? named[0].iri : "");
  const isNew =
    canCreate &&
    typed &&
    !fits.some((one) => [one.label, ...one.altLabels].some((other) => other.toLowerCase() === typed));
  const choices = [
    ...fits.map(({ iri, label, apis }) => ({ value: iri, label, shown: label, apis })),
    ...(isNew ? [{ value: text.trim(), label: text, shown: `Create “${text.trim()}”`, apis: 0 }] : []),
  ];
  const isListed = active !== undefined && choices.length > 0;
  // Enter alone never creates: the user has to go to that choice.
  const current = active === -1 && fits.length > 0 ? 0 : (active ?? -1);
  useLayoutEffect(() => {
    input.current?.setCustomValidity(
      typed && !value ? `No concept is named “${text.trim()}”. Choose from the list.` : "",
    );
  });
  const choose = (choice: (typeof choices)[number]) => {
    setText(choice.label);
    setActive(undefined);
    setChosen(choice.value);
    onChoose?.(choice.value);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (!isListed) return;
    if (event.key === "ArrowDown") setActive((current + 1) % choices.length);
    else if (event.key === "ArrowUp") setActive((Math.max(0, current) + choices.length - 1) % choices.length);
    else if (event.key === "Enter" && current >= 0) choose(choices[current]);
    else if (event.key === "Escape") setActive(undefined);
    else return;
    event.preventDefault();
  };
  return (
    <div class="picker">
      <label class="field">
        {label}
        <input
          ref={input}
          type="text"
          role="combobox"
          autocomplete="off"
          aria-autocomplete="list"
          aria-controls={listId}
          aria-expanded={isListed}
          aria-activedescendant={isListed && current >= 0 ? `${listId}-${current}` : undefined}
          placeholder={placeholder}
          required={required}
          value={text}
          onKeyDown={onKeyDown}
          onFocus={() => value || setActive(-1)}
          onBlur={() => setActive(undefined)}
          onInput={({ currentTarget }) => {
            setText(currentTarget.value);
            setChosen(undefined);
            setActive(-1);
          }}
        />
        {isNew && chosen === text.trim() && <small>A new concept</small>}
      </label>
      <input type="hidden" name={name} value={value} />
      <div id={listId} class="box" role="listbox" aria-label="Concepts" hidden={!isListed}>
        {choices.map((choice, index) => (
          <div
            key={choice.value}
            id={`${listId}-${index}`}
            role="option"
            tabIndex={-1}
            aria-selected={index === current}
            onMouseDown={(event) => {
              event.preventDefault();
              choose(choice);
            }}
          >
            {choice.shown} <span class="count">{choice.apis > 0 && whole(choice.apis)}</span>
          </div>
        ))}
      </div>
    </div>
  );
}
