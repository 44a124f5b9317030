import type { FilterState } from "../../actions/public-view.js";
import { RDF_FORMATS } from "../../rdf/formats.js";
import { GraphWriter } from "../../rdf/graph-writer.js";
import { schemeIri } from "../../rdf/iris.js";
import { dcat, dct, graphIri, PREFIXES, skos, tl, voidTerm } from "../../rdf/vocabulary.js";
import type { Graphs } from "../../store/graphs.js";
import { DUMP_FORMATS, dumpsOf } from "./dumps.js";
import type { SiteIndex } from "./site-index.js";

const sd = (name: string): string => `http://www.w3.org/ns/sparql-service-description#${name}`;
const format = (name: string): string => `http://www.w3.org/ns/formats/${name}`;
const mediaType = (name: string): string => `https://www.iana.org/assignments/media-types/${name}`;

const RESULT_FORMATS = ["JSON", "XML", "CSV", "TSV"].map((name) => `SPARQL_Results_${name}`);
const GRAPH_FORMATS = ["Turtle", "N-Triples", "TriG", "N-Quads", "JSON-LD", "RDF_XML"];

export interface SiteOptions {
  title?: string;
  /** A static site has no endpoint, and a folder for each page. */
  isStatic: boolean;
  /** For the owner's pages. */
  filter?: FilterState;
}

export const siteTitle = ({ settings }: Graphs, given?: string): string => given ?? settings.title ?? "API catalogue";

function describeDataset(about: GraphWriter, graphs: Graphs, index: SiteIndex, title: string): void {
  const { base } = graphs;
  const dataset = `${base}dataset`;
  about.type(dataset, voidTerm("Dataset")).type(dataset, dcat("Dataset")).text(dataset, dct("title"), `${title}: data`);
  about.text(dataset, dct("description"), "Web APIs, with a taxonomy of their tags, topics and links.", "en");
  about.text(dataset, voidTerm("uriSpace"), base).integer(dataset, voidTerm("triples"), index.size);
  about
    .link(dataset, voidTerm("rootResource"), `${base}catalog`)
    .link(dataset, voidTerm("exampleResource"), index.apis[0]);
  for (const prefix of ["dcat", "dct", "skos", "schema", "tl"] as const) {
    about.link(dataset, voidTerm("vocabulary"), PREFIXES[prefix]);
  }
  for (const linkset of index.ofType(voidTerm("Linkset"))) {
    about.link(dataset, voidTerm("subset"), linkset).link(linkset, voidTerm("subjectsTarget"), dataset);
  }
  for (const [name, type] of Object.entries({
    apis: dcat("DataService"),
    concepts: skos("Concept"),
    topics: tl("Topic"),
  })) {
    const partition = `${dataset}#${name}`;
    about.link(dataset, voidTerm("classPartition"), partition).link(partition, voidTerm("class"), type);
    about.integer(partition, voidTerm("entities"), index.ofType(type).length);
  }
  for (const { name, title: part } of dumpsOf(graphs)) {
    for (const [extension, { syntax, isCompressed }] of Object.entries(DUMP_FORMATS)) {
      const [distribution, url] = [`${dataset}#${name}.${extension}`, `${base}dumps/${name}.${extension}`];
      if (name === "all") about.link(dataset, voidTerm("dataDump"), url);
      about.link(dataset, dcat("distribution"), distribution).type(distribution, dcat("Distribution"));
      about.text(distribution, dct("title"), part, "en").link(distribution, dcat("downloadURL"), url);
      about
        .link(distribution, dcat("accessURL"), url)
        .link(distribution, dcat("mediaType"), mediaType(RDF_FORMATS[syntax]));
      if (name === "taxonomy") about.link(distribution, dct("license"), index.value(schemeIri(base), dct("license")));
      if (isCompressed) about.link(distribution, dcat("compressFormat"), mediaType("application/gzip"));
    }
  }
}

function describeService(about: GraphWriter, graphs: Graphs): void {
  const service = `${graphs.base}sparql`;
  const [dataset, defaultGraph] = [`${service}#dataset`, `${service}#default`];
  about.link(`${graphs.base}dataset`, voidTerm("sparqlEndpoint"), service);
  about
    .type(service, sd("Service"))
    .text(service, dct("title"), "SPARQL endpoint", "en")
    .link(service, sd("endpoint"), service);
  about.link(service, sd("supportedLanguage"), sd("SPARQL11Query"));
  for (const name of [...RESULT_FORMATS, ...GRAPH_FORMATS]) about.link(service, sd("resultFormat"), format(name));
  about.link(service, sd("defaultDataset"), dataset).type(dataset, sd("Dataset"));
  about.link(dataset, sd("defaultGraph"), defaultGraph).type(defaultGraph, sd("Graph"));
  for (const { name } of graphs.entries()) {
    const named = `${service}#graph-${encodeURIComponent(name)}`;
    about.link(dataset, sd("namedGraph"), named).type(named, sd("NamedGraph")).link(named, sd("name"), graphIri(name));
  }
}

/** What a site says of itself, in DCAT, VoID and the SPARQL service description vocabulary. */
export function aboutGraph(graphs: Graphs, index: SiteIndex, options: SiteOptions): GraphWriter {
  const { base } = graphs;
  const about = new GraphWriter("about");
  const title = siteTitle(graphs, options.title);
  const catalog = `${base}catalog`;
  about.type(catalog, dcat("Catalog")).text(catalog, dct("title"), title);
  about.text(catalog, dct("description"), "A catalogue of Web APIs.", "en");
  about.link(catalog, `${PREFIXES.foaf}homepage`, base).link(catalog, dcat("dataset"), `${base}dataset`);
  if (index.concepts.length) about.link(catalog, dcat("themeTaxonomy"), schemeIri(base));
  for (const subject of [catalog, `${base}dataset`])
    about.link(subject, dct("publisher"), index.value(schemeIri(base), dct("publisher")));
  for (const api of index.apis) about.link(catalog, dcat("service"), api);
  describeDataset(about, graphs, index, title);
  if (!options.isStatic) describeService(about, graphs);
  return about;
}
