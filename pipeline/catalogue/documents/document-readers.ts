import type { Syntax } from "../each-file.js";
import { type InputFile, NotACatalogue } from "../input-file.js";
import { plainText, tidyLines, unwrapped } from "../plain-text.js";
import type { DocumentRecord } from "../record.js";
import { splitFrontMatter } from "../syntax/front-matter.js";
import { parseJson, parseJsonLines } from "../syntax/json.js";
import { type ParsedTree, spanAt } from "../syntax/tree.js";
import { firstText, listOf, textAt } from "../values.js";

/** `name` is the file's path within the input, from which documents without an id get theirs. */
type DocumentReader = (file: InputFile, name: string) => DocumentRecord[] | Promise<DocumentRecord[]>;

export const documentSyntaxes: Syntax<DocumentReader>[] = [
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

function readObjects(trees: ParsedTree[], file: InputFile, name: string): DocumentRecord[] {
  const { fields = {} } = file.options;
  const items = trees.flatMap((tree) => listOf(tree.value).map((value, position) => ({ value, tree, position })));
  const textKeys = fields.description ? [fields.description] : ["text", "content", "body", "abstract", "description"];
  const hasText = (value: unknown): boolean => textKeys.some((key) => typeof Object(value)[key] === "string");
  if (!items.some(({ value }) => hasText(value))) {
    throw new NotACatalogue(file, `no record has a "${textKeys[0]}" field. Name the text with --description-field.`);
  }
  return items.flatMap(({ value, tree, position }, index) => {
    if (!hasText(value)) {
      file.reject(file.placeAt(spanAt(tree, [position]).start), `the record has no "${textKeys[0]}"`);
      return [];
    }
    const id = textAt(value, fields.id ?? "id") ?? `${name}#${index + 1}`;
    const title = firstText(value, fields.name ?? "title", "name");
    return [
      { id, title, text: tidyLines(firstText(value, ...textKeys) ?? ""), url: textAt(value, fields.url ?? "url") },
    ];
  });
}
