import { TagloomError } from "../errors.js";

export const megabyte = 1024 * 1024;

/** Bounds on input, far above real use. docs/formats.md states them. */
export const limits = {
  /** One file, after decompression. */
  fileBytes: 400 * megabyte,
  /** Parsing YAML or a workbook takes many times the file's size in memory. */
  yamlBytes: 32 * megabyte,
  workbookBytes: 256 * megabyte,
  recordCharacters: 2_000_000,
  tagsPerRecord: 10_000,
  columns: 2_000,
  nesting: 200,
  /** Characters that YAML aliases or XML entities may add to a file. */
  aliasCharacters: 50_000_000,
} as const;

export function tooLarge(file: string, limitBytes: number, what = "a file"): TagloomError {
  return new TagloomError(
    "limit",
    `${file}: larger than ${limitBytes / megabyte} MB, the limit for ${what}. Split it.`,
  );
}

/** Which bound a parsed value breaks, if any. It stops at the first, so shared and circular parts cost nothing. */
export function excessOf(root: unknown, maxCharacters: number): "size" | "nesting" | undefined {
  let remaining = maxCharacters;
  const walk = (value: unknown, depth: number): "size" | "nesting" | undefined => {
    remaining -= typeof value === "string" ? value.length + 1 : 1;
    if (remaining < 0) return "size";
    if (typeof value !== "object" || value === null) return undefined;
    if (depth >= limits.nesting) return "nesting";
    for (const [key, child] of Object.entries(value)) {
      if (!Array.isArray(value)) remaining -= key.length;
      const excess = walk(child, depth + 1);
      if (excess) return excess;
    }
    return undefined;
  };
  return walk(root, 0);
}
