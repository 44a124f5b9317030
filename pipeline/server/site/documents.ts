import { readdirSync, readFileSync } from "node:fs";
import { Parser } from "n3";
import { packageFile } from "../../package-files.js";
import { triplesOf } from "../../rdf/rdfjs.js";
import type { Triple } from "../../rdf/triple.js";
import { withCharset } from "../negotiation.js";
import { API_CATALOG_PATH, API_CATALOG_TYPE, apiCatalog } from "./api-catalog.js";
import { DUMP_FORMATS, dumpMediaType, dumpsOf, writeDump } from "./dumps.js";
import { type Content, layout, Place } from "./pages/layout.js";
import { apisPage, homePage, topicsPage } from "./pages/overviews.js";
import { pageCount } from "./pages/parts.js";
import { apisOf, resourcePage } from "./pages/resources.js";
import { STYLE } from "./pages/style.js";
import { sparqlPage, vocabularyPage } from "./pages/tools.js";
import { treePage } from "./pages/tree.js";
import type { Site } from "./site.js";

/** What is at a path: a page for people, and often triples for programs. */
export interface Document {
  /** How many pages its list of APIs fills. */
  pages: number;
  content(place: Place, page: number): Content;
  triples?(): Triple[];
  /** The path that visitors are sent on to. */
  movedTo?: string;
}

export interface SiteFile {
  mediaType: string;
  content(): string | AsyncIterable<string | Uint8Array>;
}

let vocabulary: Triple[] | undefined;

function vocabularyTriples(): Triple[] {
  const folder = "ontologies/vocabulary";
  const quadsOf = (file: string) => new Parser().parse(readFileSync(packageFile(`${folder}/${file}`), "utf8"));
  vocabulary ??= triplesOf(readdirSync(packageFile(folder)).sort().flatMap(quadsOf), "vocabulary", folder);
  return vocabulary;
}

/** The documents that are not a resource's, by path. */
export function overviewsOf({ index, base }: Site): Map<string, Document> {
  return new Map<string, Document>([
    ["", { pages: 1, content: homePage, triples: () => index.describe(`${base}dataset`) }],
    ["apis", { pages: pageCount(index.apis), content: apisPage }],
    ["concepts", { pages: 1, content: treePage }],
    ["topics", { pages: 1, content: topicsPage }],
    ["vocabulary", { pages: 1, content: () => vocabularyPage(vocabularyTriples()), triples: vocabularyTriples }],
  ]);
}

export function resourceDocument(site: Site, iri: string, path: string): Document {
  const home = site.pathOf(site.index.successorOf(iri) ?? iri);
  const isEndpoint = iri === `${site.base}sparql`;
  return {
    pages: pageCount(apisOf(site, iri)),
    content: (place, page) =>
      isEndpoint
        ? sparqlPage(place, readFileSync(packageFile("queries/saved/commonest-tags.rq"), "utf8"))
        : resourcePage(place, iri, page),
    triples: () => site.index.describe(iri),
    movedTo: home === path ? undefined : home,
  };
}

export function renderPage(site: Site, path: string, content: (place: Place) => Content): string {
  const place = new Place(site, path);
  return layout(place, content(place));
}

/** The files that have one form only, by path. */
export function filesOf(site: Site): Map<string, SiteFile> {
  const dumps = dumpsOf(site.graphs).flatMap((dump) =>
    Object.keys(DUMP_FORMATS).map((extension): [string, SiteFile] => [
      `dumps/${dump.name}.${extension}`,
      { mediaType: dumpMediaType(extension), content: () => writeDump(site.graphs, dump, extension) },
    ]),
  );
  return new Map([
    ["assets/site.css", { mediaType: withCharset("text/css"), content: () => STYLE }],
    [API_CATALOG_PATH, { mediaType: API_CATALOG_TYPE, content: () => apiCatalog(site) }],
    ...dumps,
  ]);
}
