import type { Resource } from "../../../rdf/triple.js";
import { dcat, dct, shortName, skos, tl } from "../../../rdf/vocabulary.js";
import { number } from "../../../text/count.js";
import { shortened } from "../../../text/shortened.js";
import { pagerLinks } from "../search-data.js";
import type { Site } from "../site.js";
import { html, raw } from "./html.js";
import { type Html, outsideLink, Place, SUMMARY_LENGTH } from "./layout.js";

const PAGE_SIZE = 100;

/** A link's start depends on the page, and the rest of it does not. */
const linkStart = ({ site, root }: Place): string => site.piece("start", root, () => html`<a href="${root}`);

const linkEnd = (site: Site, iri: string): string =>
  site.piece("link", iri, () => html`${new Place(site, "", "").resource(iri)}">${site.index.labelOf(iri)}</a>`);

export const link = (place: Place, iri: string): Html => raw(linkStart(place) + linkEnd(place.site, iri));

export const section = (title: string, content: Html | false): Html | false =>
  content && html`<section><h2>${title}</h2>${content}</section>`;

export const chips = (items: (Html | string)[]): Html | false =>
  items.length > 0 && html`<ul class="chips">${items.map((item) => html`<li>${item}</li>`)}</ul>`;

export const linkChips = (place: Place, iris: readonly string[]): Html | false =>
  chips(iris.map((iri) => link(place, iri)));

/** A site without a catalogue has nothing to count. */
export function countedLink(place: Place, concept: string): Html {
  const { index } = place.site;
  if (index.apis.length === 0) return link(place, concept);
  return html`${link(place, concept)} <small>${number(index.countUnder(concept))}</small>`;
}

export const columns = (main: unknown[], aside: unknown[]): Html =>
  html`<div class="columns"><div>${main}</div><aside>${aside}</aside></div>`;

/** On a narrow screen the facts come first, or a long list would bury them. */
export const listBeside = (facts: unknown[], list: unknown[]): Html =>
  html`<div class="columns listing"><aside>${facts}</aside><div>${list}</div></div>`;

export const GUESS: Html = html`<abbr class="guess" title="A guess, which no person has reviewed">?</abbr>`;

export function bars(rows: { label: Html | string; value: number }[], digits: number, full = 1): Html | false {
  const row = ({ label, value }: (typeof rows)[number]) =>
    html`<tr><th scope="row">${label}</th><td><progress max="${full}" value="${value}"></progress></td><td>${(value * 100).toFixed(digits)}%</td></tr>`;
  return rows.length > 0 && html`<table class="bars">${rows.map(row)}</table>`;
}

export const matchesOf = (node: Resource): string[] =>
  ["exact", "close", "broad"].flatMap((relation) => node.values(skos(`${relation}Match`)));

export function matchChips(node: Resource): Html | false {
  const guessed = node.values(tl("unreviewedMatch"));
  return chips(
    matchesOf(node).map((iri) => html`${outsideLink(iri, shortName(iri))}${guessed.includes(iri) && GUESS}`),
  );
}

export function apiCards(place: Place, apis: readonly string[]): Html | false {
  const { site } = place;
  const { index } = site;
  const endOf = (iri: string) => {
    const themes = index.resources.get(iri)?.values(dcat("theme")) ?? [];
    const description = shortened(index.value(iri, dct("description")) ?? "", SUMMARY_LENGTH);
    return html`${raw(linkEnd(site, iri))} <small>${themes.map((theme) => index.labelOf(theme)).join(" · ")}</small><p dir="auto">${description}</p></li>`;
  };
  const start = `<li>${linkStart(place)}`;
  const cards = apis.map((iri) => start + site.piece("card", iri, () => endOf(iri)));
  return apis.length > 0 && html`<ul class="cards">${raw(cards.join(""))}</ul>`;
}

export const pageCount = (apis: readonly string[]): number => Math.max(1, Math.ceil(apis.length / PAGE_SIZE));

export const pagedPath = (path: string, page: number): string => (page === 1 ? path : `page/${page}/${path}`);

export function pager(page: number, last: number, addressOf: (page: number) => string): Html | false {
  const links = pagerLinks(page, last).map(({ text, to }) =>
    to ? html`<a href="${addressOf(to)}">${text}</a>` : html`<span>${text}</span>`,
  );
  return links.length > 0 && html`<nav class="pager" aria-label="Pages">${links}</nav>`;
}

/** One page of a list of APIs, whose first page is at `path`. */
export function pagedApis(place: Place, path: string, apis: readonly string[], page: number): Html | false {
  const cards = apiCards(place, apis.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE));
  return cards && html`${cards}${pager(page, pageCount(apis), (to) => place.page(pagedPath(path, to)))}`;
}
