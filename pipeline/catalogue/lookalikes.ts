import { basename } from "node:path";
import type { InputFile } from "./input-file.js";
import type { Entry } from "./reader.js";
import { type Fields, textAt } from "./values.js";

const packageManifest =
  /^(?:package(?:-lock)?|composer|bower|manifest)\.json$|^(?:Chart|pubspec|action|mkdocs)\.ya?ml$/;
const schemaType = /^(?:object|array|string|integer|number|boolean)$/;
const specificationKeys = ["allOf", "oneOf", "anyOf", "responses", "requestBody", "schema", "content"];

/** Whether a file that lies beside catalogues has names and descriptions too, but of something else than APIs. */
export function isLookalike(path: string, entries: Entry[]): boolean {
  const rows = entries.flatMap(({ record }) => (record.original ? [record.original] : []));
  if (rows.length === 0) return false;
  return (rows.length === 1 && packageManifest.test(basename(path))) || rows.every(isPartOfSpecification);
}

/** Whether a file that could not be parsed may have been meant as a catalogue, unlike a tsconfig.json with comments. */
export function mayBeCatalogue({ bytes, extension, options }: InputFile): boolean {
  if (Object.values(options.fields ?? {}).some(Boolean)) return true;
  const opening = bytes.toString("latin1", 0, 100_000).replaceAll("\0", "");
  return (
    !/^(?:json|ya?ml|txt)$/.test(extension) || /\b(?:name|title|desc|summary|tag|categor|keyword)|"@/i.test(opening)
  );
}

/** Whether a file says that it is a specification or a Backstage entity, even if it cannot be parsed. */
export function declaresItsFormat({ bytes }: InputFile): boolean {
  return /(?:^|[\n"'{])(?:openapi|swagger|asyncapi|specificationVersion)["']? *:|backstage\.io\/v/.test(
    bytes.toString("latin1"),
  );
}

/** A schema, parameter, response or operation, which a specification may keep in a file of its own. */
export function isPartOfSpecification(row: Fields): boolean {
  const isSchema = schemaType.test(textAt(row, "type") ?? "") || /json-schema\.org/.test(textAt(row, "$schema") ?? "");
  return (
    isSchema || "$ref" in row || (!("url" in row) && specificationKeys.some((key) => typeof row[key] === "object"))
  );
}
