import { tl } from "../../../rdf/vocabulary.js";
import { count, number } from "../../../text/count.js";
import { DUMP_FORMATS, dumpsOf } from "../dumps.js";
import type { SiteIndex } from "../site-index.js";
import { html } from "./html.js";
import type { Content, Html, Place } from "./layout.js";
import { apiCards, chips, columns, link, pagedApis, section } from "./parts.js";
import { topConcepts, topLink } from "./tree.js";

const APIS_AT_HOME = 10;
const TOPICS_AT_HOME = 8;
const CONCEPTS_AT_HOME = 30;
const WORDS_ON_A_CARD = 8;

function topicCards(place: Place, topics: string[]): Html | false {
  const { index } = place.site;
  const card = (iri: string) => {
    const nodes = index.resources.get(iri)?.values(tl("word")) ?? [];
    const words = nodes.slice(0, WORDS_ON_A_CARD).map((node) => index.value(node, tl("text")));
    return html`<li>${link(place, iri)} <small>${count(index.subjects(tl("topic"), iri).length, "API")}</small><p>${words.join(", ")}</p></li>`;
  };
  return topics.length > 0 && html`<ul class="cards grid">${topics.map(card)}</ul>`;
}

function dataLinks(place: Place): Html {
  const services = place.site.isStatic
    ? []
    : [
        ["sparql", "SPARQL endpoint"],
        ["openapi.json", "JSON API (OpenAPI)"],
        ["reconcile", "Reconciliation, for OpenRefine"],
      ];
  const pages = [
    ["catalog", "DCAT catalogue"],
    ["dataset", "VoID description"],
    ["vocabulary", "Vocabulary"],
  ];
  const items = [
    ...[...services, ...pages].map(([path, name]) => [place.page(path), name]),
    [place.file(".well-known/api-catalog"), "API catalog (RFC 9727)"],
  ];
  return html`<ul class="plain">${items.map(([href, name]) => html`<li><a href="${href}">${name}</a></li>`)}</ul>`;
}

function dumpLinks(place: Place): Html {
  const files = (name: string) =>
    Object.entries(DUMP_FORMATS).map(
      ([extension, { label }]) => html`<a href="${place.file(`dumps/${name}.${extension}`)}">${label}</a> `,
    );
  return html`<ul class="plain">${dumpsOf(place.site.graphs).map(({ name, title }) => html`<li>${title}<br><small class="files">${files(name)}</small></li>`)}</ul>`;
}

function contentsOf({ apis, concepts }: SiteIndex): string {
  if (apis.length === 0) return `A taxonomy of ${count(concepts.length, "concept")}`;
  return `${count(apis.length, "Web API")}${concepts.length ? " with a taxonomy of their tags" : ""}`;
}

export function homePage(place: Place): Content {
  const { index, title, base } = place.site;
  const topics = index.ofType(tl("MergedTopic"));
  const figures = [
    ["apis", index.apis.length, "API"],
    ["concepts", index.concepts.length, "concept"],
    ["topics", topics.length, "topic"],
    ["dataset", index.size, "triple"],
  ] as const;
  const summary = `${contentsOf(index)}, as linked data.`;
  const largest = topConcepts(index).slice(0, CONCEPTS_AT_HOME);
  const downloads = Object.keys(DUMP_FORMATS).map((extension) => ({
    "@type": "DataDownload",
    contentUrl: `${base}dumps/all.${extension}`,
  }));
  return {
    title,
    summary,
    data: "dataset",
    body: html`<p class="lead">${summary}</p>
<ul class="figures">${figures.map(([path, size, noun]) => html`<li><a href="${place.page(path)}"><b>${number(size)}</b> ${noun}${size === 1 ? "" : "s"}</a></li>`)}</ul>
${columns(
  [
    section("Browse by subject", chips(largest.map((iri) => topLink(place, iri)))),
    section("Largest topics", topicCards(place, topics.slice(0, TOPICS_AT_HOME))),
    largest.length === 0 && section("APIs", apiCards(place, index.apis.slice(0, APIS_AT_HOME))),
  ],
  [section("For programs", dataLinks(place)), section("Downloads", dumpLinks(place))],
)}`,
    schemaOrg: {
      "@type": "DataCatalog",
      "@id": `${base}catalog`,
      name: title,
      url: base,
      dataset: {
        "@type": "Dataset",
        "@id": `${base}dataset`,
        name: title,
        description: summary,
        distribution: downloads,
      },
    },
  };
}

export function apisPage(place: Place, page: number): Content {
  const { apis } = place.site.index;
  return { title: count(apis.length, "API"), data: "catalog", body: html`${pagedApis(place, "apis", apis, page)}` };
}

export function topicsPage(place: Place): Content {
  const topics = place.site.index.ofType(tl("MergedTopic"));
  const lead = "Each topic is a group of related tags, with the words that their APIs are described in.";
  return { title: count(topics.length, "topic"), body: html`<p class="lead">${lead}</p>${topicCards(place, topics)}` };
}
