import type { Dialect } from "../reader.js";
import { isFields, labelsAt, textAt, valueAt, valuesAt } from "../values.js";

/** An APIs.json index, in JSON or YAML. Its own tags describe the provider, so no API inherits them. */
export const apisJson: Dialect = {
  name: "APIs.json",
  takes: 'id from "aid", name from "name", description from "description", tags from "tags", url from "humanURL"',
  matches: (value) =>
    Array.isArray(valueAt(value, "apis")) &&
    (textAt(value, "specificationVersion") !== undefined ||
      valuesAt(value, "apis").some((api) => textAt(api, "aid") ?? textAt(api, "humanURL"))),
  read: (tree, file) =>
    valuesAt(tree.value, "apis").flatMap((api, index) => {
      const place = (): string => tree.placeOf(["apis", index]);
      if (!isFields(api)) {
        file.reject(place(), "expected a record with named fields");
        return [];
      }
      const record = {
        id: textAt(api, "aid") ?? textAt(api, "id"),
        name: textAt(api, "name"),
        description: textAt(api, "description") ?? "",
        tags: ["tags", "Tags"].flatMap((key) => textAt(api, key)?.split(",") ?? labelsAt(api, key)),
        url: ["humanURL", "humanUrl", "baseURL", "baseUrl"].map((key) => textAt(api, key)).find(Boolean),
      };
      return [{ record, place }];
    }),
};
