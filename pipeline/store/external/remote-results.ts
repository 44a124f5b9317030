import { Parser } from "n3";
import type { ResultTerm, SparqlResults } from "../../http/results.js";
import type { RdfFormat, ResultFormat } from "../../rdf/formats.js";
import { triplesOf } from "../../rdf/rdfjs.js";
import { serialiseTriples } from "../../rdf/serialise.js";
import { xsd } from "../../rdf/vocabulary.js";
import { writeResults } from "../sparql/results.js";
import { BLANK_NAMESPACE } from "./remote-graphs.js";

const unskolemised = (iri: string): string =>
  iri.startsWith(BLANK_NAMESPACE) ? `_:${iri.slice(BLANK_NAMESPACE.length)}` : iri;

export function convertTriples(turtle: string, format: RdfFormat, origin: string): string {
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

export function convertResults(answer: SparqlResults, format: ResultFormat): string {
  for (const row of answer.results?.bindings ?? []) for (const name in row) row[name] = standardTerm(row[name]);
  return writeResults(answer, format);
}
