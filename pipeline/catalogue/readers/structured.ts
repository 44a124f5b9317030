import { groupBy } from "../../collections.js";
import { type InputFile, NotACatalogue } from "../input-file.js";
import type { Dialect, Entry, FileReading, Tree } from "../reader.js";
import { apisGuru } from "./apis-guru.js";
import { apisJson } from "./apis-json.js";
import { backstage } from "./backstage.js";
import { linkedData } from "./json-ld.js";
import { asyncApi, openApi } from "./openapi.js";
import { postman } from "./postman.js";
import { readRecords } from "./records.js";

/** Known shapes of JSON and YAML, tried in order. Anything else is read as plain records. */
const dialects: Dialect[] = [openApi, asyncApi, backstage, postman, apisJson, apisGuru, linkedData];

export async function readTrees(allTrees: Tree[], syntax: string, file: InputFile): Promise<FileReading> {
  const trees = allTrees.filter(({ value }) => value !== null && value !== undefined);
  if (trees.length === 0) throw new NotACatalogue(file, "holds no records.");
  const { recordsAt, fields = {} } = file.options;
  const isDirected = recordsAt !== undefined || (!file.isDiscovered && Object.values(fields).some(Boolean));
  const byDialect = groupBy(trees, ({ value }) =>
    isDirected ? undefined : dialects.find((each) => each.matches(value)),
  );
  const plain = byDialect.get(undefined) ?? [];
  if (plain.length === trees.length) return readRecords(trees, syntax, file);

  const names: string[] = [];
  const notes: string[] = [];
  const entries: Entry[][] = [];
  for (const [dialect, group] of byDialect) {
    if (!dialect) continue;
    names.push(dialect.name);
    notes.push(dialect.takes);
    for (const tree of group) entries.push(await dialect.read(tree, file));
  }
  const format = names.join(" and ");
  if (plain.length > 0) notes.push(`documents of another kind were left out: ${plain.length}`);
  return { format, entries: entries.flat(), notes };
}
