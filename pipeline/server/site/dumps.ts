import { pipeline, Readable } from "node:stream";
import { createGzip } from "node:zlib";
import { exportRdf } from "../../actions/export.js";
import { RDF_FORMATS, type RdfFormat } from "../../rdf/formats.js";
import type { Graphs } from "../../store/graphs.js";
import { withCharset } from "../negotiation.js";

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

export async function* writeDump(graphs: Graphs, dump: Dump, extension: string): AsyncGenerator<string | Uint8Array> {
  const { syntax, isCompressed } = DUMP_FORMATS[extension];
  const text = exportRdf(graphs, { format: syntax, graphs: dump.graphs });
  // A failure destroys the last stream, and so reaches whoever reads it.
  yield* isCompressed ? pipeline(Readable.from(text, { highWaterMark: 1 }), createGzip({ level: 3 }), () => {}) : text;
}
