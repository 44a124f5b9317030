import type { Dialect } from "../reader.js";
import { type Fields, isFields, textAt, valueAt, valuesAt } from "../values.js";
import { recordOfSpecification } from "./openapi.js";

/** APIs.guru's list.json: a map from API to its versions, of which the preferred one is read. */
export const apisGuru: Dialect = {
  name: "an APIs.guru list",
  takes: 'id from the key; name, description and tags ("x-apisguru-categories") from the preferred version',
  matches: (value) => isFields(value) && valuesAt(value).some((api) => preferredVersion(api) !== undefined),
  read: (tree, file) =>
    Object.entries(tree.value as Fields).flatMap(([id, api]) => {
      const place = (): string => tree.placeOf([id]);
      const version = preferredVersion(api);
      if (version === undefined) {
        file.reject(place(), `"${id}" has no version with "info"`);
        return [];
      }
      const record = recordOfSpecification(version);
      return [{ record: { ...record, id, url: record.url ?? textAt(version, "swaggerUrl") }, place }];
    }),
};

function preferredVersion(api: unknown): unknown {
  const preferred = valueAt(api, "versions", textAt(api, "preferred") ?? "");
  return [...valuesAt(api, "versions"), preferred].findLast((version) => isFields(valueAt(version, "info")));
}
