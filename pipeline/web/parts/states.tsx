import type { ComponentChildren, VNode } from "preact";
import type { Fetched } from "../shell/project.js";
import { Button } from "./button.js";

export function Loading(): VNode {
  return (
    <p class="state loading" role="status">
      Loading…
      <small>The first time, a large catalogue has to be indexed or learned from.</small>
    </p>
  );
}

export function Empty({ title, children }: { title: string; children?: ComponentChildren }): VNode {
  return (
    <div class="state">
      <h2>{title}</h2>
      <p>{children}</p>
    </div>
  );
}

export function Failure({ message, retry }: { message: string; retry(): void }): VNode {
  return (
    <div class="state" role="alert">
      <h2>This could not be shown</h2>
      <p>{message}</p>
      <Button run={retry}>Try again</Button>
    </div>
  );
}

export function Problem({ text }: { text: string }): VNode {
  return (
    <p class="problem" role="alert">
      {text}
    </p>
  );
}

/** Shows a value once it is there, and until then why it is not. */
export function Await<Value>(props: { loaded: Fetched<Value>; children(value: Value): ComponentChildren }): VNode {
  const { value, error, isLoading, retry } = props.loaded;
  if (value !== undefined) return <>{props.children(value)}</>;
  return error && !isLoading ? <Failure message={error} retry={retry} /> : <Loading />;
}
