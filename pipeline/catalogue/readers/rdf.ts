import type { Quad, Term } from "@rdfjs/types";
import { compareText, unique } from "../../collections.js";
import { endOfIri } from "../clean-records.js";
import { type InputFile, NotACatalogue } from "../input-file.js";
import { baseIri, parseRdf } from "../rdf-file.js";
import { type Entry, type FileReading, rdfTakes } from "../reader.js";
import { type ApiRecord, type RowLayout, STEWARDSHIP } from "../record.js";
import { isFields } from "../values.js";
import { Statements } from "./rdf-statements.js";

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

export async function entriesOfLinkedData(value: unknown, file: InputFile): Promise<Entry[]> {
  const { parseJsonLd } = await import("../syntax/json-ld.js");
  return entriesOfQuads(parseJsonLd(value, file, baseIri).quads);
}

/** A dataset that a service serves is part of that service, and only fills in what the service leaves unsaid. */
function entriesOfQuads(quads: Quad[]): Entry[] {
  const graph = new Statements(quads);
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
  const entries = [...services, ...datasets.filter((dataset) => !covered.has(dataset.value))].map((subject) => {
    const record = recordOf(subject, graph);
    const served = (servedBy.get(subject.value) ?? []).map((dataset) => recordOf(dataset, graph)).sort(byContent);
    record.description ||= unique(served.map(({ name, description }) => description || name)).join("\n");
    if (record.tags.length === 0) {
      record.tags = served.flatMap(({ tags }) => tags);
      record.tagStatements = served.flatMap(({ tagStatements = [] }) => tagStatements);
    }
    return { record, place: () => (record.iri ? `<${record.iri}>` : `the resource "${record.name ?? ""}"`) };
  });
  return entries.sort((first, second) => byContent(first.record, second.record));
}

/** Statements have no order, and blank nodes no lasting names. */
function byContent(first: ApiRecord, second: ApiRecord): number {
  return compareText(first.iri ?? "", second.iri ?? "") || compareText(JSON.stringify(first), JSON.stringify(second));
}

function recordOf(subject: Term, graph: Statements): ApiRecord {
  const keywords = [
    ...graph.objects(subject, "dcat:keyword").map((term) => labelOf(term, graph)),
    ...graph
      .objects(subject, "schema:keywords")
      .flatMap((term) => (term.termType === "Literal" ? term.value.split(/\s*,\s*/) : labelOf(term, graph))),
  ];
  // In Tagloom's own export, most themes only restate a keyword.
  const typed = new Set(keywords);
  const themes = graph
    .objects(subject, "dcat:theme", "dct:subject", "schema:category", "schema:applicationCategory")
    .filter((theme) => !graph.objects(theme, "tl:tag").some(({ value }) => typed.has(value)))
    .map((term) => ({ tag: labelOf(term, graph), iri: term.termType === "NamedNode" ? term.value : undefined }));
  const iri = subject.termType === "NamedNode" ? subject.value : undefined;
  // A relative IRI means nothing outside its file.
  const localName = iri?.startsWith(baseIri) ? iri.slice(baseIri.length) : undefined;
  const addresses = (...properties: string[]): string[] =>
    graph.objects(subject, ...properties).flatMap(({ termType, value }) => (termType === "BlankNode" ? [] : value));
  return {
    ...originalRow(graph.text(subject, "tl:originalRecord"), graph.text(subject, "tl:originalLayout")),
    file: graph.text(subject, "tl:file"),
    tagForm: graph.text(subject, "tl:tagForm") === "backstage" ? "backstage" : undefined,
    iri: localName === undefined ? iri : undefined,
    id: graph.text(subject, "dct:identifier", "schema:identifier") ?? localName,
    name: graph.text(subject, "dct:title", "schema:name", "rdfs:label"),
    description: graph.text(subject, "dct:description", "schema:description", "dct:abstract", "rdfs:comment") ?? "",
    tags: [...keywords.sort(compareText), ...themes.map(({ tag }) => tag).sort(compareText)],
    tagStatements: themes.filter((theme) => theme.iri && !theme.iri.startsWith(baseIri)),
    url: addresses("dcat:landingPage", "schema:url", "schema:documentation", "foaf:page")[0],
    endpoints: addresses("dcat:endpointURL"),
    specification: addresses("dcat:endpointDescription")[0],
    license: addresses("dct:license", "schema:license")[0] ?? graph.text(subject, "dct:rights"),
    ...Object.fromEntries(STEWARDSHIP.map((field) => [field, graph.text(subject, `tl:${field}`)])),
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

function labelOf(term: Term, graph: Statements): string {
  if (term.termType === "Literal") return term.value;
  const label = graph.text(term, "skos:prefLabel", "rdfs:label", "schema:name", "dct:title");
  return label ?? (term.termType === "NamedNode" ? endOfIri(term.value) : "");
}
