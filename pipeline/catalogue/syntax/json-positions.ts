import { createRequire } from "node:module";
import type { JSONVisitor } from "jsonc-parser";
import { obtain } from "../../collections.js";
import type { KeyPath } from "../reader.js";

/** Gives the line on which the value at a path starts. The text is scanned once for each list or map asked about. */
export function lineFinder(json: string): (path: KeyPath) => number {
  const scanned = new Map<string, Map<unknown, number>>();
  return (path) => {
    const parent = path.slice(0, -1);
    return obtain(scanned, JSON.stringify(parent), () => linesOfChildren(json, parent)).get(path.at(-1)) ?? 1;
  };
}

/** JSON.parse gives no position for most faults. */
export function errorLine(json: string): number {
  let found: number | undefined;
  scan(json, {
    onError(_code, offset) {
      found ??= json
        .slice(0, offset + 1)
        .trimEnd()
        .split("\n").length;
    },
  });
  return found ?? 1;
}

function linesOfChildren(json: string, parent: KeyPath): Map<unknown, number> {
  const lines = new Map<unknown, number>();
  const onValue = (_offset: number, _length: number, line: number, _column: number, pathOf: () => KeyPath): boolean => {
    const path = pathOf();
    const isOnTheWay = path.every((step, depth) => depth === parent.length || step === parent[depth]);
    if (isOnTheWay && path.length > parent.length) lines.set(path.at(-1), line + 1);
    return isOnTheWay && path.length <= parent.length;
  };
  scan(json, {
    onObjectBegin: onValue,
    onArrayBegin: onValue,
    // The parser resumes after a skipped value only if it has these to call.
    onObjectEnd: () => {},
    onArrayEnd: () => {},
    onLiteralValue: (_value, ...place) => onValue(...place),
  });
  return lines;
}

function scan(json: string, visitor: JSONVisitor): void {
  // Only a faulty file needs this parser.
  const { visit }: typeof import("jsonc-parser") = createRequire(import.meta.url)("jsonc-parser");
  try {
    visit(json, visitor, { disallowComments: true });
  } catch (error) {
    // It recurses, so absurd nesting ends the scan early. The lines up to there are right.
    if (!(error instanceof RangeError)) throw error;
  }
}
