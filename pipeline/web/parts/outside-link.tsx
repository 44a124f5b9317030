import type { ComponentChildren, VNode } from "preact";
import { Icon } from "./icon.js";

/** A link to an address that came from the data. Anything but http and https stays text. */
export function OutsideLink({ to, children = to }: { to: string; children?: ComponentChildren }): VNode {
  if (!/^https?:\/\//i.test(to)) return <span>{children}</span>;
  return (
    <a href={to} target="_blank" rel="noreferrer" title={to}>
      {children}
      <Icon name="outward" />
    </a>
  );
}
