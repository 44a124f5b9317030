import type { Quad } from "@rdfjs/types";
import { parse } from "oxigraph";
import { messageOf, TagloomError } from "../../errors.js";
import type { InputFile } from "../input-file.js";
import { limits } from "../limits.js";

export function parseRdfXml(
  file: InputFile,
  baseIri: string,
): { quads: Iterable<Quad>; prefixes: Record<string, string> } {
  // The text is decoded already, whatever its declaration says.
  const text = file.text.replace(/^\s*<\?xml[^>]*\?>/, "");
  const declarations = [...text.slice(0, 100_000).matchAll(/xmlns:([\w.-]+)\s*=\s*["']([^"'&]+)["']/g)];
  const prefixes = Object.fromEntries(declarations.map(([, prefix, iri]) => [prefix, iri]));
  refuseEntityBomb(text, file);
  return { quads: quadsOf(text, file, baseIri), prefixes };
}

/** The parser's errors have no position, so it is fed a line at a time. */
function* quadsOf(text: string, file: InputFile, baseIri: string): Iterable<Quad> {
  let lineNumber = 0;
  function* lines(): Iterable<string> {
    for (const line of text.split("\n")) {
      lineNumber++;
      yield `${line}\n`;
    }
  }
  try {
    yield* parse(lines(), { format: "application/rdf+xml", base_iri: baseIri }) as Iterable<Quad>;
  } catch (error) {
    throw new TagloomError("input", `${file.name}, line ${lineNumber}: not valid RDF/XML: ${messageOf(error)}.`);
  }
  // The parser takes a file that was cut short between two elements.
  const elements = text.replace(/<!--[\s\S]*?(?:-->|$)/g, "").trimEnd();
  const [rootTag = "", root] = /<([^\s<>!?/]+)[^<>]*>/.exec(elements) ?? [];
  const lastTag = elements.slice(elements.lastIndexOf("<")).replace(/\s/g, "");
  if (lastTag !== `</${root}>` && !rootTag.endsWith("/>")) {
    throw new TagloomError("input", `${file.name}, line ${lineNumber}: the file ends before its root element does.`);
  }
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
