import type { Dialect } from "../reader.js";
import { labelsAt, textAt, valueAt, valuesAt } from "../values.js";
import { describedBy } from "./thin-description.js";

/** A Postman collection, version 1 or 2, as exported or as Postman's API wraps it. One collection is one API. */
export const postman: Dialect = {
  name: "a Postman collection",
  takes: 'name and description from "info" and, where that is thin, the names of the requests',
  matches(value) {
    const collection = collectionIn(value);
    const isVersion1 = Array.isArray(valueAt(collection, "requests")) && Array.isArray(valueAt(collection, "order"));
    return (
      isVersion1 || (Array.isArray(valueAt(collection, "item")) && textAt(collection, "info", "name") !== undefined)
    );
  },
  recordOf(value) {
    const collection = collectionIn(value);
    const info = valueAt(collection, "info") ?? collection;
    return {
      id: textAt(info, "_postman_id") ?? textAt(info, "id"),
      name: textAt(info, "name"),
      description: describedBy(textAt(info, "description") ?? textAt(info, "description", "content"), () =>
        itemNames(collection),
      ),
      tags: labelsAt(info, "tags"),
    };
  },
};

function collectionIn(value: unknown): unknown {
  return valueAt(value, "collection") ?? value;
}

/** Folders first, then what is in them, since folders name an API's subjects. */
function itemNames(collection: unknown): (string | undefined)[] {
  const queue = [collection];
  for (const folder of queue) {
    for (const item of [...valuesAt(folder, "item"), ...valuesAt(folder, "requests")]) queue.push(item);
  }
  return queue.slice(1).map((item) => textAt(item, "name"));
}
