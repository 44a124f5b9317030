import { markdownText } from "../documents/document-readers.js";
import { type InputFile, NotACatalogue } from "../input-file.js";
import type { FileReading } from "../reader.js";
import { rolesAmong } from "../rows/field-names.js";
import { readRows } from "../rows/read-rows.js";
import { splitFrontMatter } from "../syntax/front-matter.js";
import { parseYaml } from "../syntax/yaml.js";
import { isFields } from "../values.js";
import { memberKeys } from "./groups.js";
import { dialectOf, readTrees } from "./structured.js";
import { describedBy } from "./thin-description.js";

/** A page lists APIs in its front matter or its tables. Otherwise the front matter is one API, and the body describes it. */
export async function read(file: InputFile): Promise<FileReading> {
  const { frontMatter, body } = splitFrontMatter(file.text);
  const [tree] = frontMatter === undefined ? [] : parseYaml(file, frontMatter);
  const matter = isFields(tree?.value) ? tree.value : undefined;
  if (dialectOf(matter) || memberKeys(matter, file.options).includes("apis"))
    return readTrees([tree], "front matter", file);

  const stated = rolesAmong(Object.keys(matter ?? {}), file.options);
  if (!stated.includes("tags") && /-:? *\| *:?-/.test(body)) {
    const { rowsOfTables } = await import("./markdown-tables.js");
    const rows = rowsOfTables(file, body, file.isDiscovered || stated.length > 0);
    if (rows.length > 0)
      return {
        format: "Markdown tables",
        notes: ["the headings above a table are its categories"],
        ...readRows(rows, file),
      };
  }
  if (!matter) {
    throw new NotACatalogue(
      file,
      "has no front matter, nor a table of APIs. To learn from its text, import it with --as documents.",
    );
  }
  if (stated.length === 0) throw new NotACatalogue(file, "its front matter has no name, description or tags.");
  const { title, text } = markdownText(body);
  const fields = text === "" ? matter : { body: text, ...matter };
  const reading = readRows([{ fields, place: () => "line 1", fallbackName: title, origin: { tree, path: [] } }], file);
  for (const { record } of reading.entries)
    record.description = describedBy(record.description, () => text.split("\n"));
  return { format: "Markdown", notes: ["a thin description is filled from the body"], ...reading };
}
