import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { messageOf } from "../../errors.js";
import { Cell, useCell } from "./cell.js";

interface Notice {
  text: string;
  tone?: "warning" | "error";
  action?: { label: string; run(): void };
}

const SHOWN_MS = 6000;

const notice = new Cell<Notice | undefined>(undefined);

export const notify = (next: Notice): void => notice.set(next);

export const notifyFailure = (error: unknown): void => notify({ text: messageOf(error), tone: "error" });

/** Does what the user asked for, and says why if it fails. */
export const attempt = (action: () => unknown): void => void Promise.resolve(action()).catch(notifyFailure);

/** The last thing that happened. A warning or an error stays until it is dismissed or replaced. */
export function Notices(): VNode {
  const shown = useCell(notice);
  const action = shown?.action;
  useEffect(() => {
    if (!shown || shown.tone) return;
    const timer = setTimeout(() => notice.set(undefined), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [shown]);
  return (
    <div class="row notices" role="status">
      {shown && (
        <div class={`notice ${shown.tone ?? ""}`}>
          <span>{shown.text}</span>
          {action && (
            <button type="button" onClick={() => attempt(action.run)}>
              {action.label}
            </button>
          )}
          <button type="button" aria-label="Dismiss" onClick={() => notice.set(undefined)}>
            ×
          </button>
        </div>
      )}
    </div>
  );
}
