import { createHash } from "node:crypto";
import { basename } from "node:path";
import type { Quad, Term } from "@rdfjs/types";
import { DataFactory, Parser } from "n3";
import { obtain } from "../collections.js";
import { messageOf, TagloomError } from "../errors.js";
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
    return withStableNames(parseRdfXml(file, baseIri), file);
  }
  if (/^\s*(?:\[\s*)?\{\s*"/.test(opening)) {
    const values = parseJson(file).map(({ value }) => value);
    return parseLinkedData(values.length === 1 ? values[0] : values, file);
  }
  return withStableNames(parseTurtle(file), file);
}

export async function parseLinkedData(value: unknown, file: InputFile): Promise<RdfContent> {
  const { parseJsonLd } = await import("./syntax/json-ld.js");
  return withStableNames(parseJsonLd(value, file, baseIri), file);
}

function parseTurtle(file: InputFile): RdfContent {
  const prefixes: Record<string, string> = {};
  const { text } = file;
  try {
    // With no format named, the parser takes Turtle, TriG, N-Triples and N-Quads alike.
    const quads = new Parser({ baseIRI: baseIri }).parse(text, null, (prefix, iri) => {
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

/** Names blank nodes by file and order so that every reading is the same. */
function withStableNames(parsed: RdfContent, file: InputFile): RdfContent {
  const scope = createHash("sha1").update(basename(file.path)).update(file.bytes).digest("hex").slice(0, 8);
  const blankNodes = new Map<string, Term>();
  const copy = <Kind extends Term>(term: Kind): Kind => copyOf(term) as Kind;
  const copyOf = (term: Term): Term => {
    switch (term.termType) {
      case "BlankNode":
        return obtain(blankNodes, term.value, () => DataFactory.blankNode(`b${scope}n${blankNodes.size}`));
      case "Quad": {
        const { subject, predicate, object, graph } = term as Quad;
        return DataFactory.quad(copy(subject), copy(predicate), copy(object), copy(graph));
      }
      default:
        return term;
    }
  };
  return { quads: parsed.quads.map(copy), prefixes: parsed.prefixes };
}
