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

async function* writeTurtle(batches: Batches, format: RdfFormat, prefixes: object): AsyncGenerator<string> {
  const written: string[] = [];
  const sink = { write: (text: string) => written.push(text) };
  const writer = new Writer(sink, { format: RDF_FORMATS[format], prefixes: { ...prefixes }, end: false });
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

function prefixesUsedBy(triples: Triple[]): Record<string, string> {
  const iris = new Set<string>();
  for (const { subject, predicate, object, literal, datatype } of triples) {
    iris
      .add(subject)
      .add(predicate)
      .add(literal ? (datatype ?? predicate) : object);
  }
  const listed = [...iris];
  return Object.fromEntries(
    Object.entries(PREFIXES).filter(([, start]) => listed.some((iri) => iri.startsWith(start))),
  );
}

export async function serialiseTriples(
  triples: Triple[],
  format: RdfFormat,
  prefixes: Record<string, string> = prefixesUsedBy(triples),
): Promise<string> {
  let text = "";
  for await (const piece of serialise([{ triples }], format, prefixes)) text += piece;
  return text;
}
