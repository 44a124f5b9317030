import type { Quad } from "@rdfjs/types";
import { messageOf, TagloomError } from "../../errors.js";
import { AS_WRITTEN } from "../../rdf/rdfjs.js";
import type { InputFile } from "../input-file.js";
import { limits, tooDeep } from "../limits.js";
import type { RdfContent } from "../rdf-file.js";
import { parseWithOxigraph } from "./oxigraph-quads.js";

export function parseRdfXml(file: InputFile, baseIri: string): RdfContent {
  // The text is decoded already, whatever its declaration says.
  const text = file.text.replace(/^\s*<\?xml[^>]*\?>/, "");
  const declarations = [...text.slice(0, 100_000).matchAll(/xmlns:([\w.-]+)\s*=\s*["']([^"'&]+)["']/g)];
  const prefixes = Object.fromEntries(declarations.map(([, prefix, iri]) => [prefix, iri]));
  refuseEntityBomb(text, file);
  const unclosed = countUnclosed(text, file);
  const quads = withTagsAsWritten(quadsOf(text, file, baseIri), text);
  if (unclosed === 0) return { quads, prefixes };
  throw new TagloomError("input", `${file.name}, line ${text.split("\n").length}: the file ends inside an element.`);
}

/** The parser puts language tags in lower case. */
function withTagsAsWritten(quads: Quad[], text: string): Quad[] {
  const written = new Map<string, string>();
  for (const [, tag] of text.matchAll(/xml:lang\s*=\s*["']([a-zA-Z\d-]+)["']/g)) written.set(tag.toLowerCase(), tag);
  return quads.map((quad) => {
    const { subject, predicate, object } = quad;
    const tag = object.termType === "Literal" && written.get(object.language);
    return tag ? AS_WRITTEN.quad(subject, predicate, AS_WRITTEN.literal(object.value, tag)) : quad;
  });
}

/** The parser's errors have no position, so it is fed a line at a time. */
function quadsOf(text: string, file: InputFile, baseIri: string): Quad[] {
  let lineNumber = 0;
  function* lines(): Iterable<string> {
    for (const line of text.split("\n")) {
      lineNumber++;
      yield `${line}\n`;
    }
  }
  try {
    return parseWithOxigraph(lines(), "application/rdf+xml", baseIri);
  } catch (error) {
    throw new TagloomError("input", `${file.name}, line ${lineNumber}: not valid RDF/XML: ${messageOf(error)}.`);
  }
}

/** The parser slows down on deep nesting, and takes a file that was cut short between two elements. */
function countUnclosed(text: string, file: InputFile): number {
  const markup =
    /<!--[\s\S]*?(?:-->|$)|<!\[CDATA\[[\s\S]*?(?:\]\]>|$)|<(?![!?])[^<>"']*(?:(?:"[^"<]*"|'[^'<]*')[^<>"']*)*>/g;
  let depth = 0;
  for (const [tag] of text.matchAll(markup)) {
    if (tag[1] === "/") depth--;
    else if (tag[1] !== "!" && !tag.endsWith("/>") && ++depth > limits.nesting) throw tooDeep(file.name);
  }
  return depth;
}

function refuseEntityBomb(text: string, file: InputFile): void {
  const sizes = new Map<string, number>();
  const addedBy = (part: string): number => {
    let added = 0;
    for (const [, name] of part.matchAll(/&([^\s&;]+);/g)) added += sizes.get(name) ?? 0;
    return added;
  };
  let total = 0;
  for (const [, name, , value] of text.matchAll(/<!ENTITY\s*(?:%\s*)?([^\s<]+)\s+(["'])([^<]*?)\2/g)) {
    const size = value.length + addedBy(value);
    sizes.set(name, size);
    total += size;
  }
  if (sizes.size > 0 && total + addedBy(text) > limits.aliasCharacters + text.length) {
    throw new TagloomError("limit", `${file.name}: its XML entities expand past ${limits.aliasCharacters} characters.`);
  }
}
