import { unique } from "../../../collections.js";
import { schemeIri } from "../../../rdf/iris.js";
import { isBlank, type Resource, type Triple } from "../../../rdf/triple.js";
import { dcat, dct, owl, RDF_TYPE, skos, tl } from "../../../rdf/vocabulary.js";
import { inBestLanguage } from "../../../taxonomy/vocabulary.js";
import { count } from "../../../text/count.js";
import type { Site } from "../site.js";
import { html } from "./html.js";
import { type Content, outsideLink, type Place } from "./layout.js";
import {
  apiCards,
  bars,
  chips,
  columns,
  link,
  linkChips,
  listBeside,
  matchChips,
  matchesOf,
  pagedApis,
  section,
} from "./parts.js";
import { properties } from "./properties.js";
import { legend, relatives, trail, treePage } from "./tree.js";

type Template = (place: Place, node: Resource, page: number) => Omit<Content, "title">;

const WORDS_SHOWN = 20;

const API_FACTS = [
  ["Home page", dcat("landingPage")],
  ["Endpoint", dcat("endpointURL")],
  ["Specification", dcat("endpointDescription")],
  ["Licence", dct("license")],
  ["Licence", dct("rights")],
];

const termOf = ({ index }: Site, iri: string): object => ({
  "@type": "DefinedTerm",
  "@id": iri,
  name: index.labelOf(iri),
});

const apiPage: Template = (place, api) => {
  const [description, url] = [api.value(dct("description")), api.value(dcat("landingPage"))];
  const [concepts, keywords] = [api.values(dcat("theme")), api.values(dcat("keyword"))];
  const shares = place.site.index.partsOf(api, tl("share")).map((share) => ({
    label: link(place, share.value(tl("topic")) ?? ""),
    value: Number(share.value(tl("weight"))),
  }));
  const facts = API_FACTS.flatMap(([term, predicate]) =>
    api.values(predicate).map((value) => html`<dt>${term}</dt><dd>${outsideLink(value)}</dd>`),
  );
  const original = api.value(tl("originalRecord"));
  return {
    kind: "API",
    summary: description,
    body: columns(
      [
        place.site.filter?.apis.has(api.iri) && html`<p class="notice">This API is hidden from the public.</p>`,
        description && html`<p class="lead" dir="auto">${description}</p>`,
        facts.length > 0 && html`<dl class="facts">${facts}</dl>`,
        original &&
          html`<details><summary>The imported record, which only you see</summary><pre>${original}</pre></details>`,
      ],
      [
        section("Concepts", linkChips(place, concepts)),
        section("Topics", bars(shares, 0)),
        section("Tags, as typed", chips(keywords)),
      ],
    ),
    schemaOrg: {
      "@type": "WebAPI",
      identifier: api.value(dct("identifier")),
      description,
      documentation: url,
      keywords,
      category: concepts.map((iri) => termOf(place.site, iri)),
    },
  };
};

const conceptPage: Template = (place, concept, page) => {
  const { site } = place;
  const { index } = site;
  const iri = concept.iri;
  const definitions = concept.all(skos("definition"));
  const chief = inBestLanguage(definitions);
  const definition = chief?.object;
  const labels = [...concept.all(skos("prefLabel")), ...concept.all(skos("altLabel"))];
  const otherNames = new Map(labels.map((label) => [label.object, label]));
  const ownLanguage = inBestLanguage(concept.all(skos("prefLabel")))?.language;
  otherNames.delete(index.labelOf(iri));
  const inItsLanguage = ({ object, language }: Triple) =>
    language && language !== ownLanguage
      ? html`<bdi lang="${language}">${object}</bdi> <small>${language}</small>`
      : object;
  const apis = index.apisUnder(iri);
  const related = unique([...concept.values(skos("related")), ...index.subjects(skos("related"), iri)]).filter(
    (other) => kindOf(site, other) === "concept",
  );
  const topics = index.subjects(tl("covers"), iri).map((topic) => {
    const isOwn = index.resources.get(topic)?.values(RDF_TYPE).includes(tl("TagTopic"));
    return isOwn ? html`<a href="${place.resource(topic)}">This tag's words</a>` : link(place, topic);
  });
  return {
    kind: trail(place, iri),
    summary: definition ?? `${count(apis.length, "API")} about ${index.labelOf(iri)}`,
    body: html`${definition && html`<p class="lead" dir="auto">${definition}</p>`}${listBeside(
      [
        relatives(place, iri),
        section("Related", linkChips(place, related)),
        section("Also called", chips([...otherNames.values()].map(inItsLanguage))),
        section(
          "Also defined as",
          definitions.length > 1 &&
            html`${definitions.map((other) => other !== chief && html`<p>${inItsLanguage(other)}</p>`)}`,
        ),
        section("Topics", chips(topics)),
        section("Elsewhere", matchChips(concept)),
        legend(index.tree.edgesAround(iri), concept.value(tl("unreviewedMatch")) !== undefined),
      ],
      [
        concept.value(tl("origin")) === "machine" &&
          html`<p class="notice">This concept is a guess from the texts, which no person has reviewed.</p>`,
        section(
          count(apis.length, "API") + (index.tree.edgesBelow(iri).length ? " in this branch" : ""),
          pagedApis(place, site.pathOf(iri), apis, page) || html`<p>No API has this concept.</p>`,
        ),
      ],
    )}`,
    schemaOrg: {
      "@type": "DefinedTerm",
      description: definition,
      alternateName: [...otherNames.keys()],
      inDefinedTermSet: schemeIri(site.base),
      sameAs: matchesOf(concept).filter((target) => !concept.values(skos("broadMatch")).includes(target)),
    },
  };
};

const topicPage: Template = (place, topic, page) => {
  const { site } = place;
  const words = site.index
    .partsOf(topic, tl("word"))
    .map((word) => ({ label: word.value(tl("text")) ?? "", value: Number(word.value(tl("probability"))) }))
    .sort((a, b) => b.value - a.value)
    .slice(0, WORDS_SHOWN);
  const apis = site.index.apisOfTopic(topic.iri);
  const typical = topic.values(tl("typicalApi")).filter((api) => kindOf(site, api) === "api");
  const summary = `A topic whose commonest words are: ${words.map(({ label }) => label).join(", ")}`;
  return {
    kind: topic.values(RDF_TYPE).includes(tl("TagTopic")) ? "Topic of one tag" : "Topic",
    summary,
    body: listBeside(
      [
        section("Words", bars(words, 1, words[0]?.value)),
        section("Concepts", linkChips(place, topic.values(tl("covers")))),
        section("Elsewhere", matchChips(topic)),
        legend([], topic.value(tl("unreviewedMatch")) !== undefined),
      ],
      [
        page === 1 && section("Typical APIs", apiCards(place, typical)),
        section(
          `${count(apis.length, "API")}, the largest share first`,
          pagedApis(place, site.pathOf(topic.iri), apis, page),
        ),
      ],
    ),
    schemaOrg: { "@type": "DefinedTerm", description: summary },
  };
};

const otherPage: Template = (place, node) => {
  const { site } = place;
  const hasPage = (iri: string) => (site.isStatic ? kindOf(site, iri) !== undefined : site.index.resources.has(iri));
  return {
    kind: unique(node.values(RDF_TYPE).map((type) => type.replace(/.*[#/]/, ""))).join(", "),
    body: properties(place, node.iri, hasPage),
    schemaOrg: { "@type": node.values(RDF_TYPE).includes(dcat("Catalog")) ? "DataCatalog" : "Thing" },
  };
};

const TEMPLATES = {
  api: apiPage,
  concept: conceptPage,
  topic: topicPage,
  taxonomy: treePage as Template,
  other: otherPage,
};

const OTHER_TYPES = [skos("ConceptScheme"), tl("TopicModel"), dcat("Catalog"), dcat("Dataset")];

/** Which template a resource has. Those with none, such as a topic's words, are parts of others. */
export function kindOf({ index, base }: Site, iri: string): keyof typeof TEMPLATES | undefined {
  const types = index.resources.get(iri)?.values(RDF_TYPE) ?? [];
  if (types.includes(dcat("DataService"))) return "api";
  if (index.value(iri, tl("origin"))) return "concept";
  if (types.includes(tl("Topic"))) return "topic";
  if (types.length && iri === schemeIri(base)) return "taxonomy";
  return types.some((type) => OTHER_TYPES.includes(type)) ? "other" : undefined;
}

/** The resources that a static site has a page for, and the merged concepts that lead to one. */
export function pagedResources(site: Site): string[] {
  const { index } = site;
  const typed = [tl("Topic"), ...OTHER_TYPES].flatMap((type) => index.ofType(type));
  const merged = index.subjects(owl("deprecated"), "true").filter((iri) => index.successorOf(iri));
  return unique([...index.apis, ...index.concepts, ...typed, ...merged]).filter((iri) => !isBlank(iri));
}

/** The APIs that a resource's pages list. */
export function apisOf(site: Site, iri: string): string[] {
  const kind = kindOf(site, iri);
  return kind === "concept" ? site.index.apisUnder(iri) : kind === "topic" ? site.index.apisOfTopic(iri) : [];
}

export function resourcePage(place: Place, iri: string, page: number): Content {
  const { site } = place;
  const title = site.index.labelOf(iri);
  const content = TEMPLATES[kindOf(site, iri) ?? "other"](place, site.index.resources.get(iri) as Resource, page);
  const schemaOrg = { "@id": iri, name: title, ...content.schemaOrg };
  return { ...content, title, iri, data: site.pathOf(iri), schemaOrg };
}
