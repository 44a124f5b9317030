import { DataFactory, Writer } from "n3";
import { RDF_FORMATS, type RdfFormat, withoutXmlIllegals } from "../rdf/formats.js";
import { quadOf } from "../rdf/rdfjs.js";
import { formatTriple, type Triple } from "../rdf/triple.js";
import { PREFIXES } from "../rdf/vocabulary.js";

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
    for (const triple of triples) writer.addQuad(quadOf(DataFactory, triple, name));
    yield written.splice(0).join("");
  }
  writer.end();
  yield written.join("");
}

/** Writes triples in any syntax, a piece at a time. JSON-LD and RDF/XML are built whole in memory. */
export async function* serialise(
  batches: Batches,
  format: RdfFormat,
  prefixes: Record<string, string> = PREFIXES,
): AsyncGenerator<string> {
  if (format === "ttl" || format === "trig") return yield* writeTurtle(batches, format, prefixes);
  const lines: string[] = [];
  for await (const batch of batches) {
    if (format === "nt" || format === "nq") yield asLines(batch, format === "nq");
    else lines.push(asLines(batch, false));
  }
  if (format !== "jsonld" && format !== "rdf") return;
  const { MemoryGraph } = await import("./sparql/memory-graph.js");
  const graph = new MemoryGraph(lines);
  try {
    const text = graph.dump(RDF_FORMATS[format]);
    yield `${format === "rdf" ? withoutXmlIllegals(text) : text}\n`;
  } finally {
    graph.free();
  }
}

export async function serialiseTriples(triples: Triple[], format: RdfFormat): Promise<string> {
  const iris = triples.flatMap((triple) => [triple.subject, triple.predicate, triple.datatype ?? triple.object]);
  const used = Object.entries(PREFIXES).filter(([, namespace]) => iris.some((iri) => iri.startsWith(namespace)));
  let text = "";
  for await (const piece of serialise([{ triples }], format, Object.fromEntries(used))) text += piece;
  return text;
}
