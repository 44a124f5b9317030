import type { VNode } from "preact";
import { Icon } from "./icon.js";

/** A link to an address that came from the data. Anything but http and https stays text. */
export function outsideLink(to: string | undefined, text = to): VNode | string | undefined {
  if (!to || !/^https?:\/\//i.test(to)) return text;
  return (
    <a href={to} target="_blank" rel="noreferrer" title={to}>
      {text}
      <Icon name="outward" />
    </a>
  );
}

export const linkedData = (iri: string): VNode => <a href={`resource?${new URLSearchParams({ iri })}`}>Linked data</a>;
