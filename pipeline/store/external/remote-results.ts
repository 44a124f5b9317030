import { Parser } from "n3";
import type { Query, ValuePatternRow } from "sparqljs";
import type { ResultTerm, SparqlResults } from "../../http/results.js";
import { RDF_FORMATS, type RdfFormat, type ResultFormat } from "../../rdf/formats.js";
import { triplesOf } from "../../rdf/rdfjs.js";
import { xsd } from "../../rdf/vocabulary.js";
import { serialiseTriples } from "../serialise.js";
import { literal, namedNode } from "../sparql/terms.js";
import { BLANK_NAMESPACE } from "./remote-graphs.js";

export const TRIPLES_ASKED_FOR: string = RDF_FORMATS.ttl;

const unskolemised = (iri: string): string =>
  iri.startsWith(BLANK_NAMESPACE) ? `_:${iri.slice(BLANK_NAMESPACE.length)}` : iri;

export function convertTriples(turtle: string, format: RdfFormat, origin: string): Promise<string> {
  const triples = triplesOf(new Parser().parse(turtle), "r", origin).map((triple) => ({
    ...triple,
    subject: unskolemised(triple.subject),
    object: triple.literal ? triple.object : unskolemised(triple.object),
  }));
  return serialiseTriples(triples, format);
}

function standardTerm(term: ResultTerm): ResultTerm {
  if (term.type === "uri" && term.value.startsWith(BLANK_NAMESPACE))
    return { type: "bnode", value: term.value.slice(BLANK_NAMESPACE.length) };
  // Virtuoso writes booleans as 1 and 0.
  return term.datatype === xsd("boolean") ? { ...term, value: `${["1", "true"].includes(term.value)}` } : term;
}

const termOf = ({ type, value, datatype, "xml:lang": language }: ResultTerm) =>
  type === "literal"
    ? literal(value, datatype, language)
    : namedNode(type === "bnode" ? BLANK_NAMESPACE + value : value);

/** Stores differ in their CSV, TSV and XML, so results come as JSON and Oxigraph writes the other formats. */
export async function convertResults(
  { head: { vars = [] }, results, boolean }: SparqlResults,
  format: ResultFormat,
): Promise<string> {
  const bindings = results?.bindings ?? [];
  for (const row of bindings) for (const name in row) row[name] = standardTerm(row[name]);
  if (format === "json")
    return JSON.stringify(results ? { head: { vars }, results: { bindings } } : { head: {}, boolean });
  const values: ValuePatternRow[] = bindings.map((row) =>
    Object.fromEntries(vars.map((name) => [`?${name}`, row[name] && termOf(row[name])])),
  );
  const variables = vars.map((value) => ({ termType: "Variable", value }));
  const form = results ? { queryType: "SELECT", variables } : { queryType: "ASK" };
  const query = { type: "query", prefixes: {}, ...form, where: boolean ? [] : [{ type: "values", values }] } as Query;
  const { MemoryGraph } = await import("../sparql/memory-graph.js");
  const empty = new MemoryGraph();
  try {
    return empty.query(query, format);
  } finally {
    empty.free();
  }
}
