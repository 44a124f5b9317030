import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { IsAKind } from "../../decisions/decision.js";

/** A field keeps its own value. A form reads it by `name`, or hears of it through `onChange`. */
interface FieldProps {
  label: string;
  name?: string;
  initial?: string;
  onChange?(value: string): void;
}

export function TextField(props: FieldProps & { placeholder?: string; required?: boolean }): VNode {
  const { label, initial, onChange, ...attributes } = props;
  return (
    <label class="field">
      {label}
      <input defaultValue={initial} onInput={(event) => onChange?.(event.currentTarget.value)} {...attributes} />
    </label>
  );
}

/** `choices` gives each value its text. */
export function ChoiceField(props: FieldProps & { choices: [string, string][] }): VNode {
  const [value, setValue] = useState(props.initial ?? props.choices[0][0]);
  useLayoutEffect(() => setValue(props.initial ?? value), [props.initial]);
  const choose = (chosen: string) => {
    setValue(chosen);
    props.onChange?.(chosen);
  };
  return (
    <label class="field">
      {props.label}
      <select name={props.name} value={value} onChange={(event) => choose(event.currentTarget.value)}>
        {props.choices.map(([choice, text]) => (
          <option key={choice} value={choice}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

export const KINDS: [IsAKind, string][] = [
  ["broader", "Narrower: a part or an aspect of it"],
  ["kind-of", "Subclass: a kind of it"],
  ["instance-of", "Instance: one of them"],
];

export function KindField({ initial }: { initial?: IsAKind }): VNode {
  return <ChoiceField label="Relation" name="kind" choices={KINDS} initial={initial} />;
}
