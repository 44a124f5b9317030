import type { Dialect } from "../reader.js";
import { firstText, labelsAt, listOf, textAt, valueAt, valuesAt } from "../values.js";

/** An APIs.json index, in JSON or YAML. Its own tags describe the provider, so no API inherits them. */
export const apisJson: Dialect = {
  name: "APIs.json",
  takes: 'id from "aid", name from "name", description from "description", tags from "tags", url from "humanURL"',
  matches: (value) =>
    Array.isArray(valueAt(value, "apis")) &&
    (textAt(value, "specificationVersion") !== undefined ||
      valuesAt(value, "apis").some((api) => textAt(api, "aid") ?? textAt(api, "humanURL"))),
  pathsOfApis: (value) => valuesAt(value, "apis").map((_api, index) => ["apis", index]),
  tagFields: (api) =>
    ("Tags" in api ? ["tags", "Tags"].filter((key) => key in api) : ["tags"]).map((key) => ({
      path: [key],
      separators: typeof api[key] === "string" ? [","] : [],
      isSpaced: true,
    })),
  recordOf: (api) => ({
    id: firstText(api, "aid", "id"),
    name: textAt(api, "name"),
    description: textAt(api, "description") ?? "",
    tags: ["tags", "Tags"].flatMap((key) => textAt(api, key)?.split(",") ?? labelsAt(api, key)),
    url: firstText(api, "humanURL", "humanUrl") ?? linkOfType(api, /^(?:x-)?documentation$/i),
    endpoints: listOf(firstText(api, "baseURL", "baseUrl")) as string[],
    specification: linkOfType(
      api,
      /^(?:x-)?(?:openapi|swagger|asyncapi|raml|wadl|wsdl|(?:api)?blueprint)(?:-?spec)?$/i,
    ),
    license: linkOfType(api, /^(?:x-|interface)?licen[cs]e$/i),
  }),
};

/** A relative address is passed over: where the index itself lies is not known. */
function linkOfType(api: unknown, type: RegExp): string | undefined {
  const properties = valuesAt(api, "properties").filter((property) => type.test(textAt(property, "type") ?? ""));
  return properties.map((property) => textAt(property, "url")).find((url) => url?.includes("://"));
}
