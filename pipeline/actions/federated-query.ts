import type { Query } from "sparqljs";
import { readRdfFile } from "../catalogue/rdf-file.js";
import type { AnswerFormat } from "../rdf/formats.js";
import { GraphWriter } from "../rdf/graph-writer.js";
import { triplesOf } from "../rdf/rdfjs.js";
import { graphIri } from "../rdf/vocabulary.js";
import { runFederatedQuery } from "../store/federation.js";
import { EmbeddedEngine } from "../store/sparql/embedded-engine.js";
import type { Dataset } from "../store/sparql/engine.js";
import { usesService } from "../store/sparql/syntax.js";

export interface FederationOptions {
  /** RDF files and http(s) sources to query beside the project. */
  sources?: string[];
  /** The only hosts that SERVICE may reach. Unset, it may reach those that the query names. */
  allowedHosts?: string[];
  timeoutMs?: number;
}

const isRemote = (source: string): boolean => /^https?:\/\//.test(source);

async function withFiles(dataset: Dataset, files: string[]): Promise<Dataset> {
  if (files.length === 0) return dataset;
  const extra = new GraphWriter("extra");
  for (const [index, file] of files.entries())
    extra.addAll(triplesOf((await readRdfFile(file, {})).quads, `x${index}`, file));
  const graphs = dataset.graphs.variant({ put: [[extra, "named"]] });
  return { ...dataset, graphs, defaultGraphs: [...dataset.defaultGraphs, ...graphs.entries("extra")] };
}

/** Runs a query that reaches beyond the project. Its local part is always in this process, beside Comunica. */
export async function federatedQuery(
  parsed: Query,
  local: Dataset,
  format: AnswerFormat,
  { sources = [], allowedHosts, timeoutMs }: FederationOptions,
): Promise<string> {
  const dataset = await withFiles(
    local,
    sources.filter((source) => !isRemote(source)),
  );
  const remote = sources.filter(isRemote);
  const engine = new EmbeddedEngine();
  try {
    if (remote.length === 0 && !usesService(parsed)) return await engine.query(parsed, dataset, format);
    const namedGraphs = dataset.namedGraphs.map(({ name }) => graphIri(name));
    const options = { format, namedGraphs, sources: remote, allowedHosts, timeoutMs };
    return await engine.using(dataset, (memory) => runFederatedQuery(memory, parsed, options));
  } finally {
    engine.close();
  }
}
