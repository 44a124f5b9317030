import type { KeyPath } from "../values.js";

/** Where a value stands in its file's text. */
export interface ValueSpan {
  start: number;
  end: number;
  /** Just after the colon before it, in a YAML map. */
  keyEnd?: number;
  /** The items of a list by position, or the values of a map by key. */
  children(): Map<string, ValueSpan>;
}

/** One parsed JSON value or YAML document. */
export interface ParsedTree {
  value: unknown;
  span: ValueSpan;
  isJson?: boolean;
}

/** Where the value at a path stands or, if the text does not spell it out, the nearest value around it. */
export function spanAt({ span }: ParsedTree, path: KeyPath): ValueSpan {
  const steps = path.map(String);
  let found = span;
  while (steps.length > 0 && found.children().has(steps[0]))
    found = found.children().get(steps.shift() as string) as ValueSpan;
  return found;
}
