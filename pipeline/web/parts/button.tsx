import type { ComponentProps, VNode } from "preact";
import { attempt } from "../shell/notices.js";
import { useShortcuts } from "../shell/shortcuts.js";
import { Icon, type IconName } from "./icon.js";

interface ButtonProps
  extends Pick<ComponentProps<"button">, "class" | "title" | "disabled" | "children" | "aria-label"> {
  /** A key that presses it from anywhere in the view. */
  shortcut?: string;
  /** If it fails, the user is told why. */
  run(): unknown;
}

export function Button({ shortcut, run, children, ...attributes }: ButtonProps): VNode {
  useShortcuts(shortcut ? { [shortcut]: run } : undefined);
  // By the second click of a double click, the button may stand for the next item, which nobody has read.
  const onClick = ({ detail }: MouseEvent) => detail < 2 && attempt(run);
  return (
    <button type="button" aria-keyshortcuts={shortcut} onClick={onClick} {...attributes}>
      {children}
      {shortcut && <kbd>{shortcut}</kbd>}
    </button>
  );
}

export function IconButton({ name, label, run }: { name: IconName; label: string; run(): unknown }): VNode {
  return (
    <Button class="bare" title={label} aria-label={label} run={run}>
      <Icon name={name} />
    </Button>
  );
}
