import { useLayoutEffect, useState } from "preact/hooks";

/** A value that lives outside any view. */
export class Cell<Value> {
  readonly #listeners = new Set<() => void>();

  constructor(public value: Value) {}

  set(value: Value): void {
    if (value === this.value) return;
    this.value = value;
    for (const listener of this.#listeners) listener();
  }

  listen(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }
}

export function useCell<Value>(cell: Cell<Value>): Value {
  const [, setSeen] = useState({ value: cell.value });
  useLayoutEffect(() => cell.listen(() => setSeen({ value: cell.value })), [cell]);
  return cell.value;
}
