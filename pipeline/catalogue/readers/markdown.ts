import { markdownText } from "../documents/document-readers.js";
import { type InputFile, NotACatalogue } from "../input-file.js";
import type { FileReading } from "../reader.js";
import { rolesAmong } from "../rows/field-names.js";
import { readRows } from "../rows/read-rows.js";
import { splitFrontMatter } from "../syntax/front-matter.js";
import { parseYaml } from "../syntax/yaml.js";
import { isFields } from "../values.js";
import { describedBy } from "./thin-description.js";

/** One API a page: the front matter is its record, and the body describes it. */
export function read(file: InputFile): FileReading {
  const { frontMatter, body } = splitFrontMatter(file.text);
  const matter = frontMatter === undefined ? undefined : parseYaml(file, frontMatter)[0]?.value;
  if (!isFields(matter)) {
    throw new NotACatalogue(file, "has no front matter. To learn from its text, import it with --as documents.");
  }
  const { title, text } = markdownText(body);
  const stated = rolesAmong(Object.keys(matter), file.options);
  if (stated.length === 0) throw new NotACatalogue(file, "its front matter has no name, description or tags.");
  const fields = text === "" ? matter : { body: text, ...matter };
  const reading = readRows([{ fields, place: () => "line 1", fallbackName: title }], file);
  for (const { record } of reading.entries)
    record.description = describedBy(record.description, () => text.split("\n"));
  return { format: "Markdown", notes: ["a thin description is filled from the body"], ...reading };
}
