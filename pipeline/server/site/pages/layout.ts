import { RDF_FORMATS, type RdfFormat } from "../../../rdf/formats.js";
import { shortened } from "../../../text/shortened.js";
import type { Site } from "../site.js";
import { type Html, html, raw } from "./html.js";

export type { Html };

/** The page being written. Its links are relative, so that they hold on any host and under any path. */
export class Place {
  /** The way to the site's root. */
  readonly root: string;

  constructor(
    readonly site: Site,
    path: string,
    root?: string,
  ) {
    const depth = path === "" ? 0 : path.split("/").length - (site.isStatic ? 0 : 1);
    this.root = root ?? ("../".repeat(depth) || "./");
  }

  file(path: string): string {
    return this.root + path;
  }

  /** A server's root may be the workbench, so its home page has a second address. */
  page(path: string): string {
    return this.root + (this.site.isStatic ? path && `${path}/` : path || "about");
  }

  resource(iri: string): string {
    const { site } = this;
    return this.page(site.pathOf(site.index.successorOf(iri) ?? iri));
  }
}

export interface Content {
  title: string;
  /** What sort of thing the page is about. */
  kind?: string | Html;
  summary?: string;
  body: Html;
  /** The resource that the page describes. */
  iri?: string;
  /** The path of the page's RDF, without an extension. */
  data?: string;
  schemaOrg?: object;
}

const FORMAT_NAMES: Partial<Record<RdfFormat, string>> = {
  ttl: "Turtle",
  jsonld: "JSON-LD",
  nt: "N-Triples",
  rdf: "RDF/XML",
};

/** A static site has a file for each, so it keeps to two. */
export const formatsOf = ({ isStatic }: Site): RdfFormat[] =>
  isStatic ? ["ttl", "jsonld"] : ["ttl", "jsonld", "nt", "rdf"];

export const CONTENT_SECURITY_POLICY =
  "default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; img-src data:; form-action 'self'; base-uri 'none'";

export const SUMMARY_LENGTH = 200;

/** Only a web address becomes a link: an IRI may as well start with "javascript:". */
export const outsideLink = (iri: string, text: string = iri): Html =>
  /^https?:\/\//i.test(iri) ? html`<a href="${iri}" rel="nofollow noreferrer">${text}</a>` : html`${text}`;

/** With no "<" in it, catalogue text cannot close the script. */
const embedded = (data: object): Html =>
  raw(JSON.stringify({ "@context": "https://schema.org", ...data }).replaceAll("<", "\\u003c"));

/** Who stands behind the taxonomy, and on what terms. */
function imprintOf({ imprint }: Site): Html[] {
  const words: Record<string, string> = { publisher: "Publisher", license: "Licence" };
  return imprint.map(({ term, iri, name }) => html`${words[term]}: ${name ?? outsideLink(iri)} · `);
}

function header(place: Place): Html {
  const { site } = place;
  const sections = [
    ["apis", "APIs"],
    ["concepts", "Taxonomy"],
    ["topics", "Topics"],
    site.isStatic ? ["dataset", "Data"] : ["sparql", "SPARQL"],
  ];
  return html`<header>
<a class="brand" href="${place.page("")}">${site.title}</a>
<nav aria-label="Sections">${sections.map(([path, name]) => html`<a href="${place.page(path)}">${name}</a>`)}</nav>
<form role="search" action="${place.page("search")}"><input type="search" name="q" placeholder="Search APIs" aria-label="Search APIs"></form>
</header>`;
}

export function layout(place: Place, { title, kind, summary, body, iri, data, schemaOrg }: Content): string {
  const { site } = place;
  const formats = data ? formatsOf(site).map((format) => ({ format, href: place.file(`${data}.${format}`) })) : [];
  return `${html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${raw(CONTENT_SECURITY_POLICY)}">
<title>${title === site.title ? title : `${title} · ${site.title}`}</title>
${summary && html`<meta name="description" content="${shortened(summary, SUMMARY_LENGTH)}">`}
<link rel="icon" href="data:,">
<link rel="stylesheet" href="${place.file("assets/site.css")}">
${formats.map(({ format, href }) => html`<link rel="alternate" type="${RDF_FORMATS[format]}" href="${href}">`)}
${schemaOrg && html`<script type="application/ld+json">${embedded(schemaOrg)}</script>`}
</head>
<body>
${raw(site.piece("header", place.root, () => header(place)))}
<main>
${site.filter?.idleRules.map((rule) => html`<p class="notice" role="alert">The filter rule "${rule}" names nothing, so nothing is published. Correct it, or take it back with <code>tagloom config --unhide</code>.</p>`)}
${kind && html`<p class="kind">${kind}</p>`}
<h1 dir="auto">${title}</h1>
${iri && html`<p class="iri"><code>${iri}</code></p>`}
${body}
</main>
<footer>
<span>${formats.length > 0 && html`This page as data: ${formats.map(({ format, href }) => html`<a href="${href}">${FORMAT_NAMES[format]}</a>`)}`}</span>
<span>${imprintOf(site)}Published with Tagloom</span>
</footer>
</body>
</html>
`}`;
}
