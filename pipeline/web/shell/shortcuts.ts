import { useLayoutEffect } from "preact/hooks";
import { attempt } from "./notices.js";

/** Keys that may be held down. Any other acts once, so that a stuck key decides nothing. */
const REPEATING = new Set(["j", "k"]);

const TYPING = "input:not([type=range], [type=checkbox]), textarea, select, dialog";

/** Single keys that work anywhere in a view, unless the user is typing or a dialog is open. */
export function useShortcuts(actions?: Record<string, (() => unknown) | undefined>): void {
  useLayoutEffect(() => {
    if (!actions) return;
    const onKey = (event: KeyboardEvent) => {
      const action = Object.hasOwn(actions, event.key) ? actions[event.key] : undefined;
      if (!action || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
      if ((event.target as Element).closest(TYPING) || (event.repeat && !REPEATING.has(event.key))) return;
      event.preventDefault();
      attempt(action);
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
}
