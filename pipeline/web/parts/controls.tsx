import type { ComponentChildren, VNode } from "preact";
import { decimal } from "./format.js";

interface Tab {
  label: string;
  href: string;
  isCurrent: boolean;
}

/** Links to the parts of a view. */
export function Tabs({ label, tabs }: { label: string; tabs: Tab[] }): VNode {
  return (
    <nav class="tabs" aria-label={label}>
      {tabs.map(({ label, href, isCurrent }) => (
        <a key={label} href={href} aria-current={isCurrent ? "page" : undefined}>
          {label}
        </a>
      ))}
    </nav>
  );
}

export function SearchBox(props: { label: string; value: string; onInput(text: string): void }): VNode {
  return (
    <input
      type="search"
      aria-label={props.label}
      placeholder={props.label}
      value={props.value}
      onInput={(event) => props.onInput(event.currentTarget.value)}
    />
  );
}

interface SliderProps {
  label: string;
  value: number;
  before: ComponentChildren;
  after: ComponentChildren;
  onInput(value: number): void;
}

/** A value from 0 to 1. */
export function Slider({ label, value, before, after, onInput }: SliderProps): VNode {
  return (
    <label class="slider" title={label}>
      <span>{before}</span>
      <input
        type="range"
        aria-label={label}
        min="0"
        max="1"
        step="0.01"
        value={value}
        onInput={(event) => onInput(event.currentTarget.valueAsNumber)}
      />
      <span>{after}</span>
    </label>
  );
}

/** A probability as a number, on a red that deepens with it. */
export function Probability({ value }: { value: number }): VNode {
  return (
    <span class="probability" style={{ "--strength": value }}>
      {decimal(value)}
    </span>
  );
}

export function Meter({ share }: { share: number }): VNode {
  return <span class="meter" style={{ "--share": Math.max(0, Math.min(1, share)) }} aria-hidden="true" />;
}
