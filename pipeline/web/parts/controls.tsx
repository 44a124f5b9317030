import type { ComponentChildren, VNode } from "preact";
import { useRef } from "preact/hooks";
import { useShortcuts } from "../shell/shortcuts.js";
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

interface SearchBoxProps {
  label: string;
  value: string;
  onInput(text: string): void;
  /** Takes the user to the best match, on Enter or Down. The key / leads to the box that has it. */
  toMatch?(): void;
}

export function SearchBox({ label, value, onInput, toMatch }: SearchBoxProps): VNode {
  const input = useRef<HTMLInputElement>(null);
  const enter = () => {
    input.current?.focus();
    input.current?.select();
  };
  useShortcuts(toMatch && { "/": enter });
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.isComposing) return;
    if (event.key === "Escape") {
      onInput("");
      input.current?.blur();
    } else if (toMatch && (event.key === "Enter" || event.key === "ArrowDown")) toMatch();
    else return;
    event.preventDefault();
  };
  return (
    <input
      ref={input}
      type="search"
      aria-label={label}
      placeholder={label}
      value={value}
      onKeyDown={onKeyDown}
      onInput={(event) => onInput(event.currentTarget.value)}
    />
  );
}

export const focusOn = (selector: string): void => document.querySelector<HTMLElement>(selector)?.focus();

interface SliderProps {
  label: string;
  value: number;
  before: ComponentChildren;
  after?: ComponentChildren;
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
