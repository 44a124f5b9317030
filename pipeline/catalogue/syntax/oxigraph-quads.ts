import type { Quad } from "@rdfjs/types";
import { Parser } from "n3";
import { parse } from "oxigraph";

/** Parses with Oxigraph, by way of N-Quads: its own term objects leak, and each slows the next one down. */
export function parseWithOxigraph(pieces: Iterable<string>, mediaType: string, baseIri: string): Quad[] {
  const lines: string[] = [];
  for (const quad of parse(pieces, { format: mediaType, base_iri: baseIri })) {
    lines.push(`${quad} .\n`);
    (quad as unknown as { free(): void }).free();
  }
  return new Parser({ format: "N-Quads" }).parse(lines.join(""));
}
