import { unescape as unescapeUrl } from "node:querystring";
import type { Quad, Term } from "@rdfjs/types";
import { compareText, obtain, unique } from "../../collections.js";
import { type InputFile, NotACatalogue } from "../input-file.js";
import { baseIri, parseRdf } from "../rdf-file.js";
import type { Entry, FileReading } from "../reader.js";
import type { ApiRecord, RowLayout } from "../record.js";
import { isFields } from "../values.js";
import { rdfTakes } from "./json-ld.js";

const namespaces = Object.entries({
  "http://www.w3.org/ns/dcat#": "dcat:",
  "http://purl.org/dc/terms/": "dct:",
  "http://purl.org/dc/elements/1.1/": "dct:",
  "http://schema.org/": "schema:",
  "https://schema.org/": "schema:",
  "http://www.w3.org/1999/02/22-rdf-syntax-ns#": "rdf:",
  "http://www.w3.org/2000/01/rdf-schema#": "rdfs:",
  "http://www.w3.org/2004/02/skos/core#": "skos:",
  "https://w3id.org/tagloom/ns#": "tl:",
});

const urlProperties = [
  "dcat:landingPage",
  "schema:url",
  "dcat:endpointURL",
  "schema:documentation",
  "dcat:endpointDescription",
];

export async function read(file: InputFile): Promise<FileReading> {
  if (file.extension === "xml" && !file.bytes.includes("22-rdf-syntax-ns"))
    throw new NotACatalogue(file, "is XML, but not RDF.");
  const entries = entriesOfQuads((await parseRdf(file)).quads);
  if (entries.length > 0) return { format: "RDF", entries, notes: [rdfTakes] };
  throw new NotACatalogue(
    file,
    "has no DCAT service or dataset, nor a schema:WebAPI. A thesaurus takes --as ontology.",
  );
}

/** A dataset that a service serves is part of that service, and only fills in what the service leaves unsaid. */
export function entriesOfQuads(quads: Quad[]): Entry[] {
  const graph = new Graph(quads);
  const services = graph.instancesOf("dcat:DataService", "schema:WebAPI");
  const datasets = graph.instancesOf("dcat:Dataset", "schema:Dataset");
  const servedBy = new Map(services.map((service) => [service.value, graph.objects(service, "dcat:servesDataset")]));
  for (const dataset of datasets) {
    const distributions = graph.objects(dataset, "dcat:distribution");
    for (const service of distributions.flatMap((each) => graph.objects(each, "dcat:accessService"))) {
      servedBy.get(service.value)?.push(dataset);
    }
  }
  const covered = new Set([...services, ...[...servedBy.values()].flat()].map((term) => term.value));
  return [...services, ...datasets.filter((dataset) => !covered.has(dataset.value))].map((subject) => {
    const record = recordOf(subject, graph);
    const served = (servedBy.get(subject.value) ?? []).map((dataset) => recordOf(dataset, graph));
    record.description ||= unique(served.map(({ name, description }) => description || name)).join("\n");
    if (record.tags.length === 0) record.tags = served.flatMap(({ tags }) => tags);
    return { record, place: () => (record.iri ? `<${record.iri}>` : `the resource "${record.name ?? ""}"`) };
  });
}

function recordOf(subject: Term, graph: Graph): ApiRecord {
  const keywords = [
    ...graph.objects(subject, "dcat:keyword").map((term) => labelOf(term, graph)),
    ...graph
      .objects(subject, "schema:keywords")
      .flatMap((term) => (term.termType === "Literal" ? term.value.split(",") : labelOf(term, graph))),
  ];
  // In Tagloom's own export, most themes only restate a keyword.
  const typed = new Set(keywords);
  const themes = graph
    .objects(subject, "dcat:theme", "dct:subject", "schema:category", "schema:applicationCategory")
    .filter((theme) => !graph.objects(theme, "tl:tag").some(({ value }) => typed.has(value)))
    .map((term) => labelOf(term, graph));
  const iri = subject.termType === "NamedNode" ? subject.value : undefined;
  // A relative IRI means nothing outside its file.
  const localName = iri?.startsWith(baseIri) ? iri.slice(baseIri.length) : undefined;
  return {
    ...originalRow(graph.text(subject, "tl:originalRecord"), graph.text(subject, "tl:originalLayout")),
    iri: localName === undefined ? iri : undefined,
    id: graph.text(subject, "dct:identifier", "schema:identifier") ?? localName,
    name: graph.text(subject, "dct:title", "schema:name", "rdfs:label"),
    description: graph.text(subject, "dct:description", "schema:description", "dct:abstract", "rdfs:comment") ?? "",
    tags: [...keywords, ...themes],
    url: graph.objects(subject, ...urlProperties).find((term) => term.termType !== "BlankNode")?.value,
  };
}

/** Tagloom's own export carries each API's row. Anything else under those properties is passed over. */
function originalRow(row?: string, rowLayout?: string): Pick<ApiRecord, "original" | "layout"> {
  if (row === undefined || rowLayout === undefined) return {};
  try {
    const [original, layout] = [JSON.parse(row), JSON.parse(rowLayout)];
    return isFields(original) && isRowLayout(layout) ? { original, layout } : {};
  } catch {
    return {};
  }
}

function isRowLayout(layout: RowLayout): boolean {
  const lists = [layout.columns ?? [], ...layout.tagFields.flatMap(({ path, separators }) => [path, separators])];
  return lists.every((list) => list.every((item) => typeof item === "string"));
}

/** A resource that the file does not label goes by the end of its IRI. */
function labelOf(term: Term, graph: Graph): string {
  if (term.termType === "Literal") return term.value;
  const label = graph.text(term, "skos:prefLabel", "rdfs:label", "schema:name", "dct:title");
  return label ?? (term.termType === "NamedNode" ? unescapeUrl(term.value.split(/[/#:]/).findLast(Boolean) ?? "") : "");
}

function shortName(iri: string): string | undefined {
  const [namespace, prefix] = namespaces.find(([candidate]) => iri.startsWith(candidate)) ?? [];
  return namespace && prefix + iri.slice(namespace.length);
}

/** The statements in the vocabularies above, from all of a file's graphs. */
class Graph {
  private readonly subjects = new Map<string, { term: Term; properties: Map<string, Term[]> }>();

  constructor(quads: Quad[]) {
    for (const { subject, predicate, object } of quads) {
      const property = shortName(predicate.value);
      if (property === undefined) continue;
      const { properties } = obtain(this.subjects, subject.value, () => ({ term: subject, properties: new Map() }));
      obtain(properties, property, (): Term[] => []).push(object);
    }
  }

  instancesOf(...classes: string[]): Term[] {
    return [...this.subjects.values()]
      .map(({ term }) => term)
      .filter((term) => this.objects(term, "rdf:type").some((type) => classes.includes(shortName(type.value) ?? "")));
  }

  /** An RDF list stands for its members. */
  objects(subject: Term, ...properties: string[]): Term[] {
    return properties.flatMap((property) => this.stated(subject, property)).flatMap((term) => this.membersOf(term));
  }

  private stated(subject: Term, property: string): Term[] {
    return this.subjects.get(subject.value)?.properties.get(property) ?? [];
  }

  private membersOf(term: Term): Term[] {
    if (term.termType !== "BlankNode") return shortName(term.value) === "rdf:nil" ? [] : [term];
    const cells = new Map<string, Term>([[term.value, term]]);
    for (const cell of cells.values()) for (const next of this.stated(cell, "rdf:rest")) cells.set(next.value, next);
    return cells.size === 1 ? [term] : [...cells.values()].flatMap((cell) => this.stated(cell, "rdf:first"));
  }

  /** The first property that has text; of several languages, English or none. */
  text(subject: Term, ...properties: string[]): string | undefined {
    for (const property of properties) {
      const literals = this.objects(subject, property).filter((term) => term.termType === "Literal");
      const rank = ({ language }: { language: string }): string => (/^(?:en\b|$)/.test(language) ? "" : language);
      literals.sort(
        (first, second) => compareText(rank(first), rank(second)) || compareText(first.value, second.value),
      );
      if (literals.length > 0) return literals[0].value;
    }
    return undefined;
  }
}
