import { TagloomError } from "../errors.js";

export const megabyte = 1024 * 1024;

/** Bounds on input, far above real use. docs/formats.md states them. */
export const limits = {
  /** One file, after decompression. */
  fileBytes: 400 * megabyte,
  /** Parsing YAML or a workbook takes many times the file's size in memory. */
  yamlBytes: 16 * megabyte,
  yamlValues: 1_500_000,
  /** Rows times columns, up to the last cell in use. */
  sheetCells: 20_000_000,
  workbookBytes: 256 * megabyte,
  recordCharacters: 2_000_000,
  tagsPerRecord: 10_000,
  columns: 2_000,
  nesting: 200,
  /** Sloppy HTML leaves many elements open. */
  htmlNesting: 10_000,
  aliases: 20_000,
  /** Characters that YAML aliases or XML entities may add to a file. */
  aliasCharacters: 50_000_000,
} as const;

export function tooLarge(file: string, limitBytes: number, what = "a file"): TagloomError {
  return new TagloomError(
    "limit",
    `${file}: larger than ${limitBytes / megabyte} MB, the limit for ${what}. Split it.`,
  );
}

export function tooDeep(file: string, levels: number = limits.nesting): TagloomError {
  return new TagloomError("limit", `${file}: nested deeper than the limit of ${levels} levels.`);
}

/** The characters in a parsed value. It stops once past `maxCharacters`, so shared and circular parts cost nothing. */
export function sizeOf(root: unknown, maxCharacters: number): number | "nesting" {
  let size = 0;
  const fits = (value: unknown, depth: number): boolean => {
    size += typeof value === "string" ? value.length + 1 : 1;
    if (typeof value !== "object" || value === null || size > maxCharacters) return size <= maxCharacters;
    if (depth >= limits.nesting) return false;
    if (Array.isArray(value)) return value.every((item) => fits(item, depth + 1));
    for (const key of Object.keys(value)) {
      size += key.length + 1;
      if (!fits((value as Record<string, unknown>)[key], depth + 1)) return false;
    }
    return true;
  };
  return fits(root, 0) || size > maxCharacters ? size : "nesting";
}
