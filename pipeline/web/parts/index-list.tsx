import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { indexAfterKey } from "./long-list.js";

interface IndexEntry {
  href: string;
  label: string;
  aside?: string;
  detail?: string;
  isCurrent?: boolean;
}

/** A side pane's links. They are one stop for the Tab key, and the arrows move among them. */
export function IndexList(props: { label: string; entries: IndexEntry[]; children?: ComponentChildren }): VNode {
  const list = useRef<HTMLElement>(null);
  const current = props.entries.findIndex(({ isCurrent }) => isCurrent);
  const links = () => [...(list.current?.querySelectorAll("a") ?? [])];
  useLayoutEffect(() => {
    links()[current]?.scrollIntoView({ block: "nearest" });
  }, [current]);
  const step = (event: KeyboardEvent, index: number) => {
    const next = indexAfterKey(event.key, index, props.entries.length);
    if (next === undefined) return;
    event.preventDefault();
    links()[next].focus();
  };
  return (
    <nav ref={list} class="scroll index" aria-label={props.label}>
      {props.entries.map(({ href, label, aside, detail, isCurrent }, index) => (
        <a
          key={href}
          href={href}
          tabIndex={index === Math.max(0, current) ? 0 : -1}
          aria-current={isCurrent || undefined}
          onKeyDown={(event) => step(event, index)}
        >
          <span class="clipped">{label}</span>
          <span class="count">{aside}</span>
          {detail && <small>{detail}</small>}
        </a>
      ))}
      {props.children}
    </nav>
  );
}
