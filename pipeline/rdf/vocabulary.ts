import { remembering } from "../collections.js";
export const GRAPH_NAMESPACE = "urn:tagloom:graph:";

/** The prefixes that every query may use undeclared, and that exports are written with. */
export const PREFIXES = {
  rdf: "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
  rdfs: "http://www.w3.org/2000/01/rdf-schema#",
  owl: "http://www.w3.org/2002/07/owl#",
  xsd: "http://www.w3.org/2001/XMLSchema#",
  skos: "http://www.w3.org/2004/02/skos/core#",
  skosxl: "http://www.w3.org/2008/05/skos-xl#",
  dcat: "http://www.w3.org/ns/dcat#",
  dct: "http://purl.org/dc/terms/",
  foaf: "http://xmlns.com/foaf/0.1/",
  schema: "http://schema.org/",
  prov: "http://www.w3.org/ns/prov#",
  oa: "http://www.w3.org/ns/oa#",
  void: "http://rdfs.org/ns/void#",
  dbo: "http://dbpedia.org/ontology/",
  dbr: "http://dbpedia.org/resource/",
  tl: "https://w3id.org/tagloom/ns#",
  graph: GRAPH_NAMESPACE,
} as const;

/** Gives a term's IRI as a plain string: stages write millions, and term objects would be most of their cost. */
export type Namespace = (name: string) => string;

/** The engine keeps one copy of each property name, and compares two of those without reading them. */
export const interned = (text: string): string => Object.keys({ [text]: true })[0];

const namespace = (prefix: keyof typeof PREFIXES): Namespace =>
  remembering((name) => interned(PREFIXES[prefix] + name));

export const rdf: Namespace = namespace("rdf");
export const rdfs: Namespace = namespace("rdfs");
export const owl: Namespace = namespace("owl");
export const xsd: Namespace = namespace("xsd");
export const skos: Namespace = namespace("skos");
export const skosxl: Namespace = namespace("skosxl");
export const dcat: Namespace = namespace("dcat");
export const dct: Namespace = namespace("dct");
export const schema: Namespace = namespace("schema");
export const prov: Namespace = namespace("prov");
export const oa: Namespace = namespace("oa");
export const voidTerm: Namespace = namespace("void");
export const tl: Namespace = namespace("tl");
export const graphIri: Namespace = namespace("graph");

export const RDF_TYPE: string = rdf("type");

/** An IRI with its usual prefix, such as "skos:broader", for people to read. */
export function shortName(iri: string): string {
  const [prefix, namespace] = Object.entries(PREFIXES).find(([, start]) => iri.startsWith(start)) ?? [];
  return namespace ? `${prefix}:${iri.slice(namespace.length)}` : iri;
}
