import type { Literal, Term } from "@rdfjs/types";
import { DataFactory, Writer } from "n3";
import { RDF_FORMATS, type RdfFormat } from "./formats.js";
import { writeJsonLd } from "./json-ld-writer.js";
import { writeRdfXml } from "./rdf-xml-writer.js";
import { AS_WRITTEN, quadOf } from "./rdfjs.js";
import { formatTriple, type Triple } from "./triple.js";
import { PREFIXES } from "./vocabulary.js";

export interface TripleBatch {
  triples: Triple[];
  /** The graph's IRI. Only TriG and N-Quads keep it. */
  graph?: string;
}

type Batches = AsyncIterable<TripleBatch> | Iterable<TripleBatch>;

export const keepsGraphs = (format: RdfFormat): boolean => format === "trig" || format === "nq";

function asLines({ triples, graph }: TripleBatch, withGraph: boolean): string {
  const end = withGraph && graph ? ` <${graph}> .\n` : " .\n";
  return triples.map((triple) => formatTriple(triple) + end).join("");
}

/** n3 leaves the quotes off any number. Readers then take 007 for 7 and 1.10 for 1.1, so only a plain integer goes bare. */
class TurtleWriter extends Writer {
  _encodeLiteral(literal: Literal): string {
    const { _encodeLiteral, _encodeIriOrBlank } = Writer.prototype as unknown as Record<string, (term: Term) => string>;
    const text = _encodeLiteral.call(this, literal);
    return /^(?:"|true|false|(?:0|-?[1-9]\d*)$)/.test(text)
      ? text
      : `"${text}"^^${_encodeIriOrBlank.call(this, literal.datatype)}`;
  }
}

async function* writeTurtle(batches: Batches, format: RdfFormat, prefixes: object): AsyncGenerator<string> {
  const written: string[] = [];
  const sink = { write: (text: string) => written.push(text) };
  const writer = new TurtleWriter(sink, { format: RDF_FORMATS[format], prefixes: { ...prefixes }, end: false });
  for await (const { triples, graph } of batches) {
    const name = format === "trig" && graph ? DataFactory.namedNode(graph) : undefined;
    for (const triple of triples) writer.addQuad(quadOf(AS_WRITTEN, triple, name));
    yield written.splice(0).join("");
  }
  writer.end();
  yield written.join("");
}

async function* withoutGraphs(batches: Batches): AsyncGenerator<Triple[]> {
  for await (const { triples } of batches) yield triples;
}

/** Writes triples in any syntax, a piece at a time. Literals and their language tags stay as they were written. */
export async function* serialise(
  batches: Batches,
  format: RdfFormat,
  prefixes: Record<string, string> = PREFIXES,
): AsyncGenerator<string> {
  if (format === "jsonld") yield* writeJsonLd(withoutGraphs(batches));
  else if (format === "rdf") yield* writeRdfXml(withoutGraphs(batches), prefixes);
  else if (format === "ttl" || format === "trig") yield* writeTurtle(batches, format, prefixes);
  else for await (const batch of batches) yield asLines(batch, format === "nq");
}

function prefixesUsedBy(triples: Triple[]): [string, string][] {
  const iris = new Set<string>();
  for (const { subject, predicate, object, literal, datatype } of triples) {
    iris
      .add(subject)
      .add(predicate)
      .add(literal ? (datatype ?? predicate) : object);
  }
  const listed = [...iris];
  return Object.entries(PREFIXES).filter(([, start]) => listed.some((iri) => iri.startsWith(start)));
}

/** Writes triples with the given prefixes, and the usual ones for whatever else they use. */
export async function serialiseTriples(
  triples: Triple[],
  format: RdfFormat,
  own: Record<string, string> = {},
): Promise<string> {
  const usual = prefixesUsedBy(triples).filter(([, namespace]) => !Object.values(own).includes(namespace));
  const prefixes = { ...Object.fromEntries(usual), ...own };
  let text = "";
  for await (const piece of serialise([{ triples }], format, prefixes)) text += piece;
  return text;
}
