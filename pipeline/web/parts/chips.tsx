import type { VNode } from "preact";
import { IconButton } from "./button.js";
import { whole } from "./format.js";

interface Chip {
  label: string;
  href?: string;
  count?: number;
  removal?: { label: string; run(): unknown };
}

const SHOWN = 60;

/** With none, there is nothing to draw, and so a `Part` around them is left out too. */
export function chips(all: Chip[], total = all.length): VNode | undefined {
  if (all.length === 0) return undefined;
  return (
    <p class="row">
      {all.slice(0, SHOWN).map(({ label, href, count, removal }) => (
        <span key={href ?? label} class="chip">
          {href ? <a href={href}>{label}</a> : label}
          {count !== undefined && <span class="count">{whole(count)}</span>}
          {removal && <IconButton name="close" {...removal} />}
        </span>
      ))}
      {total > SHOWN && <span class="count">and {whole(total - SHOWN)} more</span>}
    </p>
  );
}
