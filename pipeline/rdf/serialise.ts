import type { RdfFormat, SyntaxWriter, TripleBatch } from "./formats.js";
import { JsonLdWriter } from "./json-ld-writer.js";
import { rdfXmlWriter } from "./rdf-xml-writer.js";
import { formatTriple, type Triple } from "./triple.js";
import { Prefixes, TurtleWriter } from "./turtle-writer.js";
import { PREFIXES } from "./vocabulary.js";

const USUAL_PREFIXES = new Prefixes(PREFIXES);

export const keepsGraphs = (format: RdfFormat): boolean => format === "trig" || format === "nq";

function asLines({ triples, graph }: TripleBatch): string {
  const end = graph ? ` <${graph}> .\n` : " .\n";
  return triples.map((triple) => formatTriple(triple) + end).join("");
}

function writerOf(format: RdfFormat, prefixes: Prefixes): SyntaxWriter {
  if (format === "jsonld") return new JsonLdWriter();
  if (format === "rdf") return rdfXmlWriter(prefixes);
  if (format === "ttl" || format === "trig") return new TurtleWriter(prefixes);
  return { head: () => "", add: asLines, end: () => "" };
}

/** Writes triples in any syntax, a piece at a time. Literals and their language tags stay as they were written. */
export async function* serialise(
  batches: AsyncIterable<TripleBatch> | Iterable<TripleBatch>,
  format: RdfFormat,
): AsyncGenerator<string> {
  const writer = writerOf(format, USUAL_PREFIXES);
  yield writer.head(false);
  for await (const { triples, graph } of batches)
    yield writer.add({ triples, graph: keepsGraphs(format) ? graph : undefined });
  yield writer.end();
}

/** Writes triples with the given prefixes, and the usual ones for whatever else they use. */
export function serialiseTriples(triples: Triple[], format: RdfFormat, own?: Record<string, string>): string {
  const usual = () => Object.entries(PREFIXES).filter(([, namespace]) => !Object.values(own ?? {}).includes(namespace));
  const writer = writerOf(format, own ? new Prefixes({ ...Object.fromEntries(usual()), ...own }, own) : USUAL_PREFIXES);
  const body = writer.add({ triples });
  return writer.head(true) + body + writer.end();
}
