import { unique } from "../../collections.js";
import { type InputFile, NotACatalogue } from "../input-file.js";
import { type Dialect, type Entry, type FileReading, rdfTakes } from "../reader.js";
import { type ParsedTree, spanAt } from "../syntax/tree.js";
import { isFields, listOf, textAt, valueAt } from "../values.js";
import { apisJson } from "./apis-json.js";
import { backstage } from "./backstage.js";
import { apisGuru, asyncApi, openApi } from "./openapi.js";
import { postman } from "./postman.js";
import { readRecords } from "./records.js";

/** Known shapes of JSON and YAML, tried in order. Anything else is JSON-LD or plain records. */
const dialects: Dialect[] = [openApi, asyncApi, backstage, postman, apisJson, apisGuru];

export const dialectOf = (value: unknown): Dialect | undefined => dialects.find((each) => each.matches(value));

export async function readTrees(allTrees: ParsedTree[], syntax: string, file: InputFile): Promise<FileReading> {
  const trees = allTrees.filter(({ value }) => value !== null && value !== undefined);
  if (trees.length === 0) throw new NotACatalogue(file, "holds no records.");
  const { recordsAt, fields = {} } = file.options;
  const isDirected = recordsAt !== undefined || (!file.isDiscovered && Object.values(fields).some(Boolean));
  const readings: FileReading[] = [];
  for (const tree of isDirected ? [] : trees) {
    const dialect = dialectOf(tree.value);
    if (dialect) readings.push(await readDialect(dialect, tree, file));
    else if (isLinkedData(tree.value)) {
      const entries = await (await import("./rdf.js")).entriesOfLinkedData(tree.value, file);
      readings.push({ format: "JSON-LD", entries, notes: [rdfTakes] });
    }
  }
  if (
    readings.length === 0 &&
    !isDirected &&
    trees.every(({ value }) => textAt(value, "overlay") ?? textAt(value, "arazzo"))
  ) {
    throw new NotACatalogue(file, "changes or combines specifications, and is not one itself.");
  }
  if (readings.length === 0) return readRecords(trees, syntax, file);
  const notes = unique(readings.flatMap(({ notes = [] }) => notes));
  if (readings.length < trees.length)
    notes.push(`documents of another kind were left out: ${trees.length - readings.length}`);
  const format = unique(readings.map(({ format }) => format)).join(" and ");
  return { format, entries: readings.flatMap(({ entries }) => entries), notes };
}

async function readDialect(dialect: Dialect, tree: ParsedTree, file: InputFile): Promise<FileReading> {
  const entries: Entry[] = [];
  for (const path of dialect.pathsOfApis?.(tree.value) ?? [[]]) {
    const place = (): string => file.placeAt(spanAt(tree, path).start);
    const api = valueAt(tree.value, ...path);
    const record = isFields(api) ? await dialect.recordOf(api, path, file) : "expected a record with named fields";
    if (typeof record === "string") file.reject(place(), record);
    else entries.push({ record, place, origin: { tree, path }, dialect });
  }
  return { format: dialect.name, entries, notes: [dialect.takes] };
}

/** JSON-LD has a context, or else the expanded form. A government's data.json names a remote one, but is plain records too. */
function isLinkedData(value: unknown): boolean {
  if (Array.isArray(valueAt(value, "dataset")) && /project-open-data/.test(textAt(value, "@context") ?? ""))
    return false;
  return listOf(value).some((node) => {
    if (!isFields(node)) return false;
    const isExpanded = ("@id" in node || "@type" in node) && Object.keys(node).some((key) => /^https?:\/\//.test(key));
    return "@context" in node || "@graph" in node || isExpanded;
  });
}
