import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../../errors.js";
import { Cell, useCell } from "../shell/cell.js";
import { Button } from "./button.js";
import { Problem } from "./states.js";

interface DialogForm {
  title: string;
  /** The submit button's text. */
  action: string;
  body: ComponentChildren;
  /** Given the value of each field that has a name. */
  submit(values: Record<string, string>): Promise<unknown>;
}

const asked = new Cell<DialogForm | undefined>(undefined);

/** Opens a form that closes when its change is recorded, and otherwise shows the refusal. */
export const ask = (form: DialogForm): void => asked.set(form);

function Dialog({ form }: { form: DialogForm }): VNode {
  const { title, action, body, submit } = form;
  const element = useRef<HTMLDialogElement>(null);
  const [state, setState] = useState<{ isBusy?: boolean; error?: string }>({});
  useLayoutEffect(() => element.current?.showModal(), []);
  const close = () => element.current?.close();
  // Its answer may have been another question.
  const onClose = () => asked.value === form && asked.set(undefined);
  const onSubmit = (event: Event) => {
    event.preventDefault();
    const values = Object.fromEntries(new FormData(event.target as HTMLFormElement)) as Record<string, string>;
    setState({ isBusy: true });
    submit(values).then(close, (error) => setState({ error: messageOf(error) }));
  };
  return (
    <dialog ref={element} aria-label={title} onClose={onClose}>
      <form class="stack" onSubmit={onSubmit}>
        <h2>{title}</h2>
        {body}
        {state.error && <Problem text={state.error} />}
        <footer class="row end">
          <Button run={close}>Cancel</Button>
          <button type="submit" class="primary" disabled={state.isBusy}>
            {action}
          </button>
        </footer>
      </form>
    </dialog>
  );
}

export function Dialogs(): VNode | null {
  const form = useCell(asked);
  return form ? <Dialog key={form} form={form} /> : null;
}
