import type { Quad, Term } from "@rdfjs/types";
import { Parser } from "n3";
import { parse } from "oxigraph";
import { escapedIri } from "../../rdf/iris.js";
import { AS_WRITTEN } from "../../rdf/rdfjs.js";

const scheme = String.raw`[a-zA-Z][\w+.-]*:`;
const node = String.raw`(?:<${scheme}(?:[^\0- <>"{}|\\^\x60[\]%]|%[\da-fA-F]{2})*>|_:[\w-]+)`;
const text = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"(?:@[a-zA-Z][a-zA-Z\d-]*|\^\^${node})?`;
const wellFormed = new RegExp(`^${node} ${node} (?:${node}|${text})(?: ${node})?$`);

/**
 * Parses with Oxigraph, by way of N-Quads: its own term objects leak, and each slows the next one down.
 * Its strict mode would refuse RDF/XML's `xml:lang=""`, and drop a JSON-LD node for a space in its IRI.
 */
export function parseWithOxigraph(pieces: Iterable<string>, mediaType: string, baseIri: string): Quad[] {
  const lines: string[] = [];
  for (const quad of parse(pieces, { format: mediaType, base_iri: baseIri, lenient: true })) {
    const line = `${quad}`;
    lines.push(wellFormed.test(line) ? `${line} .\n` : mendedLine(quad as Quad, baseIri));
    (quad as unknown as { free(): void }).free();
  }
  return new Parser({ format: "N-Quads", factory: AS_WRITTEN }).parse(lines.join(""));
}

const isAbsolute = (iri: string): boolean => new RegExp(`^${scheme}`).test(iri);

function mendedLine({ subject, predicate, object, graph }: Quad, baseIri: string): string {
  // JSON-LD ignores a key that its context does not define.
  if (!isAbsolute(predicate.value)) return "";
  return `${[subject, predicate, object, graph].map((term) => mended(term, baseIri)).join(" ")} .\n`;
}

function mended(term: Term, baseIri: string): string {
  switch (term.termType) {
    case "NamedNode":
      return `<${escapedIri(isAbsolute(term.value) ? term.value : baseIri + term.value)}>`;
    case "BlankNode":
      return `_:${term.value.replace(/[^\w-]/g, (character) => `_${character.charCodeAt(0)}_`)}`;
    case "Literal":
      return `${term}`.replace(/(?<=")@[\w-]*$/, (tag) => (tag === "@" ? "" : tag.replaceAll("_", "-")));
    default:
      return term.termType === "Quad" ? `<<( ${term} )>>` : "";
  }
}
