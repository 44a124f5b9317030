import { type Resource, resourcesOf, type Triple } from "../../../rdf/triple.js";
import { PREFIXES, RDF_TYPE, rdfs, shortName } from "../../../rdf/vocabulary.js";
import { count } from "../../../text/count.js";
import { RESULTS_ON_A_PAGE } from "../search-data.js";
import { html } from "./html.js";
import type { Content, Place } from "./layout.js";
import { apiCards, pager, section } from "./parts.js";

export interface SearchPageResults {
  query: string;
  page: number;
  total: number;
  apis: string[];
}

/** A server passes what it found. On a static site, a script searches in the browser. */
export function searchPage(place: Place, found?: SearchPageResults): Content {
  const list = ({ query: q, page, total, apis }: SearchPageResults) => {
    const addressOf = (to: number) => `?${new URLSearchParams({ q, page: `${to}` })}`;
    return html`<p role="status">${count(total, "API")} found.</p>${apiCards(place, apis)}${pager(page, Math.ceil(total / RESULTS_ON_A_PAGE), addressOf)}`;
  };
  const results = found
    ? found.query && list(found)
    : html`<p role="status" id="status"></p><ul class="cards" id="results"></ul><nav class="pager" id="pager" aria-label="Pages"></nav><script type="module" src="${place.file("assets/search.js")}"></script>`;
  return {
    title: "Search",
    body: html`<form class="ask"><input type="search" name="q" id="query" value="${found?.query}" aria-label="Words to search for" autofocus><button>Search</button></form>${results}`,
  };
}

export function sparqlPage(place: Place, example: string): Content {
  const { base } = place.site;
  const formats = { json: "JSON", csv: "CSV", tsv: "TSV", xml: "XML" };
  return {
    title: "SPARQL endpoint",
    iri: `${base}sparql`,
    data: "sparql",
    body: html`<p class="lead">Give this address to any SPARQL 1.1 client, or try a query here.</p>
<form action="${place.page("sparql")}">
<textarea name="query" rows="14" spellcheck="false" aria-label="Query">${example}</textarea>
<p class="ask"><select name="format" aria-label="Format">${Object.entries(formats).map(([value, name]) => html`<option value="${value}">${name}</option>`)}</select><button>Run</button></p>
</form>
<p><small>These prefixes need no declaration: ${Object.keys(PREFIXES).join(", ")}.</small></p>`,
  };
}

export function vocabularyPage(triples: Triple[]): Content {
  const terms = [...resourcesOf(triples).values()].filter(({ iri }) => iri.startsWith(PREFIXES.tl));
  const isClass = (term: Resource) => term.values(RDF_TYPE).some((type) => type.endsWith("Class"));
  const row = (term: Resource) =>
    html`<tr id="${term.iri.slice(PREFIXES.tl.length)}"><th scope="row">${shortName(term.iri)}</th><td>${term.value(rdfs("comment"))}</td></tr>`;
  const table = (some: Resource[]) => html`<table class="properties">${some.map(row)}</table>`;
  return {
    title: "The Tagloom vocabulary",
    iri: PREFIXES.tl,
    data: "vocabulary",
    body: html`${section("Classes", table(terms.filter(isClass)))}${section("Properties", table(terms.filter((term) => !isClass(term))))}`,
  };
}

export const missingPage = (): Content => ({
  title: "Not found",
  body: html`<p class="lead">There is nothing at this address. Try the search above.</p>`,
});

/** A static host cannot redirect, so the page does. */
export const redirectPage = (href: string): string =>
  `${html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>Moved</title>
<meta http-equiv="refresh" content="0; url=${href}">
<link rel="canonical" href="${href}">
<a href="${href}">This has moved.</a>
</html>
`}`;
