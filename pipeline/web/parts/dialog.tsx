import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../../errors.js";

interface DialogProps {
  title: string;
  /** The submit button's text. Without `onSubmit` the dialog only informs. */
  action?: string;
  onSubmit?(): Promise<unknown>;
  onClose(): void;
  children: ComponentChildren;
}

/** A form that closes when its change is recorded, and otherwise shows the refusal. */
export function Dialog({ title, action, onSubmit, onClose, children }: DialogProps): VNode {
  const element = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const [state, setState] = useState<{ isBusy?: boolean; error?: string }>({});
  useLayoutEffect(() => element.current?.showModal(), []);
  const close = () => element.current?.close();
  const submit = (event: Event) => {
    event.preventDefault();
    setState({ isBusy: true });
    onSubmit?.().then(close, (error) => setState({ error: messageOf(error) }));
  };
  return (
    <dialog ref={element} aria-labelledby={titleId} onClose={onClose}>
      <form onSubmit={submit}>
        <h2 id={titleId}>{title}</h2>
        {children}
        {state.error && (
          <p class="problem" role="alert">
            {state.error}
          </p>
        )}
        <footer>
          <button type="button" onClick={close}>
            {onSubmit ? "Cancel" : "Close"}
          </button>
          {onSubmit && (
            <button type="submit" class="primary" disabled={state.isBusy}>
              {action}
            </button>
          )}
        </footer>
      </form>
    </dialog>
  );
}
