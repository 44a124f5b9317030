import { type Dialect, rdfTakes } from "../reader.js";
import { isFields, listOf, textAt, valueAt } from "../values.js";

export const linkedData: Dialect = {
  name: "JSON-LD",
  takes: rdfTakes,
  matches: (value) => !isOpenDataSchema(value) && listOf(value).some(isLinked),
  async read(tree, file) {
    const [{ parseLinkedData }, { entriesOfQuads }] = await Promise.all([import("../rdf-file.js"), import("./rdf.js")]);
    return entriesOfQuads((await parseLinkedData(tree.value, file)).quads);
  },
};

/** Either a context, or the expanded form, which needs none. */
function isLinked(node: unknown): boolean {
  if (!isFields(node)) return false;
  const isExpanded = ("@id" in node || "@type" in node) && Object.keys(node).some((key) => /^https?:\/\//.test(key));
  return "@context" in node || "@graph" in node || isExpanded;
}

/** A government's data.json names a remote context, but is meant to be read as plain records too. */
function isOpenDataSchema(value: unknown): boolean {
  return Array.isArray(valueAt(value, "dataset")) && /project-open-data/.test(textAt(value, "@context") ?? "");
}
