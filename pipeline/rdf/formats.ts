import type { Triple } from "./triple.js";

/** RDF syntaxes by their usual file extension. */
export const RDF_FORMATS = {
  ttl: "text/turtle",
  nt: "application/n-triples",
  trig: "application/trig",
  nq: "application/n-quads",
  jsonld: "application/ld+json",
  rdf: "application/rdf+xml",
} as const;

export type RdfFormat = keyof typeof RDF_FORMATS;

/** The standard formats for the results of SELECT and ASK. */
export const RESULT_FORMATS = {
  json: "application/sparql-results+json",
  xml: "application/sparql-results+xml",
  csv: "text/csv",
  tsv: "text/tab-separated-values",
} as const;

export type ResultFormat = keyof typeof RESULT_FORMATS;

export type QueryFormat = ResultFormat | RdfFormat;

/** What an engine answers in. Other syntaxes are written from its N-Triples. */
export type AnswerFormat = ResultFormat | "nt";

const LONG_NAMES: Record<string, RdfFormat> = {
  turtle: "ttl",
  ntriples: "nt",
  nquads: "nq",
  rdfxml: "rdf",
  owl: "rdf",
};

/** The short name of a format as people write it, such as "Turtle" or "JSON-LD". */
export function shortFormatName(name: string): string {
  const letters = name.toLowerCase().replace(/[^a-z]/g, "");
  return Object.hasOwn(LONG_NAMES, letters) ? LONG_NAMES[letters] : letters;
}

export const isRdfFormat = (name: string): name is RdfFormat => Object.hasOwn(RDF_FORMATS, name);

export const isResultFormat = (name: string): name is ResultFormat => Object.hasOwn(RESULT_FORMATS, name);

export const mediaTypeOf = (format: RdfFormat | ResultFormat): string =>
  isRdfFormat(format) ? RDF_FORMATS[format] : RESULT_FORMATS[format];

/** XML 1.0 cannot hold most control characters, even escaped. */
export function withoutXmlIllegals(xml: string): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these are the characters to replace
  return xml.replace(/[\u0000-\u0008\u000b\u000c\u000e-\u001f\ufffe\uffff]/g, "\ufffd");
}

const XML_ESCAPES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\r": "&#13;" };

/** Text for an element or an attribute. A parser would read a bare carriage return as a line feed. */
export const escapeXml = (text: string): string =>
  withoutXmlIllegals(text).replace(/[&<>"\r]/g, (character) => XML_ESCAPES[character]);

export interface TripleBatch {
  triples: Triple[];
  /** The graph's IRI. Only TriG and N-Quads keep it. */
  graph?: string;
}

/** Gives the text of one document, a batch at a time. */
export interface SyntaxWriter {
  /** The document's start. Asked for last, it declares only the prefixes that were used. */
  head(isLast: boolean): string;
  add(batch: TripleBatch): string;
  end(): string;
}
