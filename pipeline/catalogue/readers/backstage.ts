import { TagloomError } from "../../errors.js";
import { InputFile } from "../input-file.js";
import { unwrapped } from "../plain-text.js";
import type { Dialect } from "../reader.js";
import { STEWARDSHIP } from "../record.js";
import { firstText, type KeyPath, labelsAt, textAt, valueAt, valuesAt } from "../values.js";
import { addressesOf, operationSummaries } from "./openapi.js";
import { describedBy } from "./thin-description.js";

/** Backstage entities, one a document or listed as its catalogue API returns them. */
export const backstage: Dialect = {
  name: "a Backstage catalogue",
  takes: 'only "kind: API"; id from "metadata.name", and name, description and tags from "metadata"',
  matches: (value) => entityPaths(value).length > 0,
  pathsOfApis: (value) => entityPaths(value).filter((path) => textAt(value, ...path, "kind")?.toUpperCase() === "API"),
  tagFields: () => [{ path: ["metadata", "tags"], separators: [] }],
  async recordOf(entity, _path, file) {
    const { metadata, spec } = entity;
    const name = textAt(metadata, "name");
    const namespace = textAt(metadata, "namespace") ?? "default";
    const description = unwrapped(textAt(metadata, "description") ?? "");
    const definition = await inlineDefinition(entity, file);
    const addresses = addressesOf(definition);
    return {
      id: name && namespace !== "default" ? `${namespace}/${name}` : name,
      name: textAt(metadata, "title") ?? name,
      description: describedBy(description, () => [
        textAt(definition, "info", "description"),
        ...operationSummaries(definition),
      ]),
      tags: labelsAt(metadata, "tags"),
      tagForm: "backstage",
      ...addresses,
      url: textAt(metadata, "links", 0, "url") ?? addresses.url,
      specification: firstText(valueAt(spec, "definition"), "$text", "$yaml", "$json", "$openapi", "$asyncapi"),
      ...Object.fromEntries(STEWARDSHIP.map((field) => [field, textAt(spec, field)])),
    };
  },
};

function entityPaths(value: unknown): KeyPath[] {
  const list: KeyPath = Array.isArray(value) ? [] : ["items"];
  const paths = [[], ...valuesAt(value, ...list).map((_entity, index) => [...list, index])];
  return paths.filter((path) => textAt(value, ...path, "apiVersion")?.startsWith("backstage.io/"));
}

/** A definition that is written in place. One behind `$text` is not fetched, and GraphQL or gRPC is not parsed. */
async function inlineDefinition(entity: unknown, file: InputFile): Promise<unknown> {
  const definition = valueAt(entity, "spec", "definition");
  if (typeof definition !== "string") return definition;
  if (!/^(?:openapi|asyncapi)$/i.test(textAt(entity, "spec", "type") ?? "")) return undefined;
  const { parseYaml } = await import("../syntax/yaml.js");
  try {
    return parseYaml(new InputFile(file.path, Buffer.from(definition), {}))[0]?.value;
  } catch (error) {
    // The entity is sound without it.
    if (error instanceof TagloomError && error.kind === "input") return undefined;
    throw error;
  }
}
