import { unwrapped } from "../plain-text.js";
import type { Dialect } from "../reader.js";
import type { ApiRecord } from "../record.js";
import { firstText, isFields, labelsAt, listOf, textAt, valueAt, valuesAt } from "../values.js";
import {
  allowedInSpecification,
  operationPaths,
  parentsOfTags,
  tagFieldsOfSpecification,
  tagsOfSpecification,
} from "./openapi-tags.js";
import { describedBy } from "./thin-description.js";

export const openApi: Dialect = {
  name: "OpenAPI",
  takes:
    'name from "info.title", description from "info.description" and, where that is thin, the operations, ' +
    'tags from "info.x-apisguru-categories" or the like, or else "tags", or else those of the operations',
  matches: (value) => isSpecification(value) && (textAt(value, "openapi") ?? textAt(value, "swagger")) !== undefined,
  recordOf: recordOfSpecification,
  tagFields: tagFieldsOfSpecification,
  allowed: allowedInSpecification,
};

export const asyncApi: Dialect = {
  ...openApi,
  name: "AsyncAPI",
  matches: (value) => isSpecification(value) && textAt(value, "asyncapi") !== undefined,
};

/** APIs.guru's list.json: a map from API to its versions, of which the preferred one is read. */
export const apisGuru: Dialect = {
  name: "an APIs.guru list",
  takes: 'id from the key; name, description and tags ("x-apisguru-categories") from the preferred version',
  matches: (value) => isFields(value) && valuesAt(value).some((api) => preferredVersion(api) !== undefined),
  pathsOfApis: (value) => Object.keys(value as object).map((id) => [id]),
  recordOf(api, [id]) {
    const version = preferredVersion(api);
    if (version === undefined) return `"${id}" has no version with "info"`;
    const record = recordOfSpecification(version);
    return { ...record, id: `${id}`, specification: textAt(version, "swaggerUrl") ?? record.specification };
  },
};

function preferredVersion(api: unknown): unknown {
  const preferred = valueAt(api, "versions", textAt(api, "preferred") ?? "");
  return [...valuesAt(api, "versions"), preferred].findLast((version) => isFields(valueAt(version, "info")));
}

/** OpenAPI and AsyncAPI describe themselves alike. */
function recordOfSpecification(specification: unknown): ApiRecord {
  const info = valueAt(specification, "info");
  const isCurated = textAt(info, "x-providerName") !== undefined;
  const providerId = ["x-providerName", "x-serviceName"].flatMap((key) => textAt(info, key) ?? []).join(":");
  const description = [textAt(info, "summary"), textAt(info, "description")].filter(Boolean).join("\n");
  return {
    id: textAt(info, "x-api-id") ?? textAt(specification, "id") ?? (isCurated ? providerId : undefined),
    name: textAt(info, "title"),
    description: describedBy(unwrapped(description), () => operationSummaries(specification)),
    tags: tagsOfSpecification(specification),
    tagStatements: parentsOfTags(specification),
    ...addressesOf(specification),
  };
}

export function addressesOf(
  specification: unknown,
): Pick<ApiRecord, "url" | "endpoints" | "specification" | "license"> {
  const info = valueAt(specification, "info");
  const spdxId = textAt(info, "license", "identifier")?.match(/^[\w.-]+$/)?.[0];
  return {
    url: textAt(specification, "externalDocs", "url") ?? textAt(info, "externalDocs", "url"),
    endpoints: serverUrls(specification),
    specification: textAt(specification, "$self") ?? textAt(listOf(valueAt(info, "x-origin")).at(-1), "url"),
    license:
      textAt(info, "license", "url") ??
      (spdxId ? `https://spdx.org/licenses/${spdxId}` : firstText(valueAt(info, "license"), "identifier", "name")),
  };
}

export function operationSummaries(specification: unknown): (string | undefined)[] {
  return operationPaths(specification).map((path) =>
    firstText(valueAt(specification, ...path), "summary", "description"),
  );
}

function isSpecification(value: unknown): boolean {
  return ["info", "paths", "channels"].some((key) => isFields(valueAt(value, key)));
}

/** Swagger 2 has a host, OpenAPI 3 whole addresses, and AsyncAPI a protocol beside each. Variables take their defaults. */
function serverUrls(specification: unknown): string[] {
  const host = textAt(specification, "host");
  const schemes = labelsAt(specification, "schemes");
  const scheme = schemes.includes("https") ? "https" : (schemes[0] ?? "https");
  if (host) return [`${scheme}://${host}${textAt(specification, "basePath") ?? ""}`];
  return valuesAt(specification, "servers").flatMap((server) => {
    const [address = "", protocol] = [firstText(server, "url", "host"), textAt(server, "protocol")];
    const whole = protocol && !address.includes("://") ? `${protocol}://${address}` : address;
    const url = (whole + (textAt(server, "pathname") ?? "")).replace(
      /\{([^{}]+)\}/g,
      (slot, name) => textAt(server, "variables", name, "default") ?? slot,
    );
    return /:\/\/./.test(url) && !url.includes("{") ? url : [];
  });
}
