import type { Quad } from "@rdfjs/types";
import { Parser } from "n3";
import { messageOf, TagloomError } from "../errors.js";
import { AS_WRITTEN } from "../rdf/rdfjs.js";
import { InputFile, type ReadOptions } from "./input-file.js";
import { readBytes } from "./input-files.js";
import { parseJson } from "./syntax/json.js";

export interface RdfContent {
  quads: Quad[];
  prefixes: Record<string, string>;
}

/** Relative IRIs resolve against this, so that a file reads the same wherever it lies. */
export const baseIri = "https://tagloom.invalid/";

/** Reads Turtle, TriG, N-Triples, N-Quads, RDF/XML or JSON-LD. Literals stay as written, and nothing is fetched. */
export async function readRdfFile(path: string, options: ReadOptions = {}): Promise<RdfContent> {
  return parseRdf(new InputFile(path, await readBytes(path), options));
}

/** The content decides the syntax, since ".owl" and ".rdf" are used for all of them. */
export async function parseRdf(file: InputFile): Promise<RdfContent> {
  const opening = file.text.slice(0, 1000);
  if (/^\s*<(?:[?!]|[\w:.-]+\s)/.test(opening)) {
    const { parseRdfXml } = await import("./syntax/rdf-xml.js");
    return parseRdfXml(file, baseIri);
  }
  if (/^\s*(?:\[\s*)?\{\s*"/.test(opening)) {
    const values = parseJson(file).map(({ value }) => value);
    return (await import("./syntax/json-ld.js")).parseJsonLd(values.length === 1 ? values[0] : values, file, baseIri);
  }
  return parseTurtle(file);
}

function parseTurtle(file: InputFile): RdfContent {
  const prefixes: Record<string, string> = {};
  try {
    // With no format named, the parser takes Turtle, TriG, N-Triples and N-Quads alike.
    const quads = new Parser({ baseIRI: baseIri, factory: AS_WRITTEN }).parse(file.rawText, null, (prefix, iri) => {
      prefixes[prefix] = iri.value;
    });
    return { quads, prefixes };
  } catch (error) {
    const [, cause = messageOf(error), line] = /^(.*) on line (\d+)\.$/s.exec(messageOf(error)) ?? [];
    throw new TagloomError(
      "input",
      `${file.name}${line ? `, line ${line}` : ""}: not valid RDF: ${cause.slice(0, 200)}.`,
    );
  }
}
