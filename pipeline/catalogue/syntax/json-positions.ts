import { obtain } from "../../collections.js";
import type { Path } from "../reader.js";

export const jsonToken = /"[^"\\]*(?:\\.[^"\\]*)*"|[[\]{}:,\n]|[^\s"[\]{}:,]+/g;

/** Gives the line on which the value at a path starts. The text is scanned once for each list or map asked about. */
export function lineFinder(json: string): (path: Path) => number {
  const scanned = new Map<string, Map<string, number>>();
  return (path) => {
    const parent = path.slice(0, -1).map(String);
    const lines = obtain(scanned, JSON.stringify(parent), () => linesOfChildren(json, parent));
    return lines.get(String(path.at(-1))) ?? 1;
  };
}

function linesOfChildren(json: string, parent: string[]): Map<string, number> {
  const lines = new Map<string, number>();
  // In a list, the index; in a map, the key, which is undefined until it has been read.
  const open: (string | number | undefined)[] = [];
  let line = 1;
  for (const [token] of json.matchAll(jsonToken)) {
    const top = open.length - 1;
    const key = open[top];
    if (token === "\n") line++;
    else if (token === "]" || token === "}") open.pop();
    else if (token === ",") open[top] = typeof key === "number" ? key + 1 : undefined;
    else if (top >= 0 && key === undefined) open[top] = JSON.parse(token);
    else if (token !== ":") {
      if (top === parent.length && parent.every((step, depth) => step === String(open[depth]))) {
        lines.set(String(key), line);
      }
      if (token === "[" || token === "{") open.push(token === "[" ? 0 : undefined);
    }
  }
  return lines;
}

/** V8 gives the position of a syntax error, or else quotes ten characters on either side of it. */
export function errorLine(json: string, message: string): number {
  const [, position] = /at position (\d+)/.exec(message) ?? [];
  const [, token, isCut, excerpt] = /^Unexpected token '(.)', (\.\.\.)?"(.*)"(?:\.\.\.)? is not/s.exec(message) ?? [];
  let offset = json.trimEnd().length;
  if (position) offset = Number(position);
  else if (excerpt) offset = json.indexOf(excerpt) + (isCut ? 10 : excerpt.indexOf(token));
  return json.slice(0, offset).split("\n").length;
}
