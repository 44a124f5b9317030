import { pipeline, Readable } from "node:stream";
import { createGzip } from "node:zlib";
import { nTriplesOf } from "../../actions/export.js";
import { RDF_FORMATS, type RdfFormat, type TripleBatch } from "../../rdf/formats.js";
import { serialise } from "../../rdf/serialise.js";
import type { Triple } from "../../rdf/triple.js";
import type { GraphEntry } from "../../store/folder/manifest.js";
import type { Graphs } from "../../store/graphs.js";
import { disjointParts, viewGraphs } from "../../store/view.js";
import { withCharset } from "../negotiation.js";
import { layerOf } from "./view-resources.js";

export interface Dump {
  name: string;
  title: string;
  /** Without it, the whole view. */
  graphs?: string[];
}

const DUMPS: Dump[] = [
  { name: "all", title: "Everything" },
  { name: "catalogue", title: "The catalogue, in DCAT", graphs: ["about", "catalogue", "themes"] },
  {
    name: "taxonomy",
    title: "The taxonomy and its links, in SKOS",
    graphs: ["scheme", "concepts", "taxonomy", "links"],
  },
];

/** Both can be written a piece at a time, however large the project. */
export const DUMP_FORMATS: Record<string, { label: string; syntax: RdfFormat; isCompressed: boolean }> = {
  ttl: { label: "Turtle", syntax: "ttl", isCompressed: false },
  "nt.gz": { label: "N-Triples, gzip", syntax: "nt", isCompressed: true },
};

/** The dumps that have something in them. */
export function dumpsOf(graphs: Graphs): Dump[] {
  return DUMPS.map((dump) => ({ ...dump, graphs: dump.graphs?.filter((name) => graphs.has(name)) })).filter(
    (dump) => dump.graphs?.some((name) => name !== "about" && name !== "scheme") ?? true,
  );
}

export const dumpMediaType = (extension: string): string =>
  DUMP_FORMATS[extension].isCompressed ? "application/gzip" : withCharset(RDF_FORMATS[DUMP_FORMATS[extension].syntax]);

const GZIP = { level: 3, chunkSize: 1 << 18 };
const TRIPLES_IN_A_PIECE = 2000;

async function* batchesOf(graphs: Graphs, entries: GraphEntry[]): AsyncGenerator<TripleBatch> {
  let triples: Triple[] = [];
  for (const part of disjointParts(entries)) {
    for (const resource of (await layerOf(graphs, part)).resources.values()) {
      for (const triple of resource.triples) triples.push(triple);
      if (triples.length < TRIPLES_IN_A_PIECE) continue;
      yield { triples };
      triples = [];
    }
  }
  yield { triples };
}

export function writeDump(graphs: Graphs, dump: Dump, extension: string): AsyncIterable<string | Uint8Array> {
  const { syntax, isCompressed } = DUMP_FORMATS[extension];
  const entries = dump.graphs ? graphs.entries(...dump.graphs) : viewGraphs(graphs);
  const text = syntax === "nt" ? nTriplesOf(graphs, entries) : serialise(batchesOf(graphs, entries), syntax);
  // A failure destroys the last stream, and so reaches whoever reads it.
  return isCompressed ? pipeline(Readable.from(text, { highWaterMark: 1 }), createGzip(GZIP), () => {}) : text;
}
