import type { VNode } from "preact";
import type { IsAKind } from "../../decisions/decision.js";

interface FieldProps<Value> {
  label: string;
  value: Value;
  onChange(value: Value): void;
}

export function TextField(props: FieldProps<string> & { placeholder?: string; isRequired?: boolean }): VNode {
  return (
    <label class="field">
      {props.label}
      <input
        type="text"
        value={props.value}
        placeholder={props.placeholder}
        required={props.isRequired}
        onInput={(event) => props.onChange(event.currentTarget.value)}
      />
    </label>
  );
}

/** `choices` gives each value its text. */
export function ChoiceField<Value extends string>(props: FieldProps<Value> & { choices: [Value, string][] }): VNode {
  return (
    <label class="field">
      {props.label}
      <select value={props.value} onChange={(event) => props.onChange(event.currentTarget.value as Value)}>
        {props.choices.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

const KINDS: [IsAKind, string][] = [
  ["broader", "Narrower: a part or an aspect of it"],
  ["kind-of", "Subclass: a kind of it"],
  ["instance-of", "Instance: one of them"],
];

export function KindField(props: Omit<FieldProps<IsAKind>, "label">): VNode {
  return <ChoiceField label="Relation" choices={KINDS} {...props} />;
}
