import { type InputFile, NotACatalogue } from "../input-file.js";
import { plainText, tidyLines, unwrapped } from "../plain-text.js";
import type { Tree } from "../reader.js";
import type { DocumentRecord } from "../record.js";
import { splitFrontMatter } from "../syntax/front-matter.js";
import { parseJson, parseJsonLines } from "../syntax/json.js";
import { textAt } from "../values.js";

/** `name` is the file's path within the input, from which documents without an id get theirs. */
type DocumentReader = (file: InputFile, name: string) => DocumentRecord[] | Promise<DocumentRecord[]>;

export const documentFormats: { extensions: string[]; start: RegExp; read: DocumentReader }[] = [
  {
    extensions: ["jsonl", "ndjson"],
    start: /^\s*\{\s*"/,
    read: (file, name) => readObjects(parseJsonLines(file), file, name),
  },
  { extensions: ["json"], start: /^\s*\[\s*\{/, read: (file, name) => readObjects(parseJson(file), file, name) },
  { extensions: ["html", "htm", "xhtml"], start: /^\s*<(?:!doctype html|html)/i, read: readHtml },
  {
    extensions: ["md", "markdown", "mdx"],
    start: /^(?:---\s*\n|# )/,
    read: (file, id) => [{ id, ...markdownText(file.text) }],
  },
  {
    extensions: ["txt", "text", "rst"],
    start: /^/,
    read: (file, id) => [{ id, text: tidyLines(unwrapped(file.text)) }],
  },
];

export function markdownText(markdown: string): { title?: string; text: string } {
  const { frontMatter = "", body } = splitFrontMatter(markdown);
  const heading = /^title:(.+)/m.exec(frontMatter)?.[1] ?? /^\s*# (.+)/.exec(body)?.[1] ?? "";
  const title = plainText(heading).replace(/^(["'])(.*)\1$/, "$2");
  return { title: title || undefined, text: plainText(unwrapped(body)) };
}

async function readHtml(file: InputFile, id: string): Promise<DocumentRecord[]> {
  const { parseHtmlPage } = await import("./html-page.js");
  const { title, text } = parseHtmlPage(file.text, file.name);
  return [{ id, title, text }];
}

function readObjects(trees: Tree[], file: InputFile, name: string): DocumentRecord[] {
  const { fields = {} } = file.options;
  const items = trees.flatMap((tree) => {
    const root = tree.exactValue?.() ?? tree.value;
    if (!Array.isArray(root)) return [{ value: root, place: () => tree.placeOf([]) }];
    return root.map((value: unknown, index) => ({ value, place: () => tree.placeOf([index]) }));
  });
  const textKeys = fields.description ? [fields.description] : ["text", "content", "body", "abstract", "description"];
  const hasText = (value: unknown): boolean => textKeys.some((key) => typeof Object(value)[key] === "string");
  if (!items.some(({ value }) => hasText(value))) {
    throw new NotACatalogue(file, `no record has a "${textKeys[0]}" field. Name the text with --description-field.`);
  }
  return items.flatMap(({ value, place }, index) => {
    if (!hasText(value)) {
      file.reject(place(), `the record has no "${textKeys[0]}"`);
      return [];
    }
    const first = (...keys: string[]): string | undefined => keys.map((key) => textAt(value, key)).find(Boolean);
    const id = first(fields.id ?? "id") ?? `${name}#${index + 1}`;
    const text = tidyLines(first(...textKeys) ?? "");
    return [{ id, title: first(fields.name ?? "title", "name"), text, url: first(fields.url ?? "url") }];
  });
}
