import { compareText, groupBy, obtain, unique } from "../../collections.js";
import type { LinkTarget, NameMatch } from "../../linking/link.js";
import { nameKey, titleInIri, titleOf } from "../../linking/titles.js";
import { formatTriple, type Resource, resourcesOf, type Triple } from "../../rdf/triple.js";
import { tl } from "../../rdf/vocabulary.js";
import type { Row } from "../../store/sparql/engine.js";
import { MemoryGraph } from "../../store/sparql/memory-graph.js";
import { inBestLanguage } from "../../taxonomy/vocabulary.js";
import { type LinkSource, TERMS } from "./source.js";

/** The statements that the queries walk. */
const WALKED = new Set<string>([TERMS.redirect, TERMS.sense, TERMS.superclass]);

/** Finds the candidates of each name key. */
export function findCandidates(source: LinkSource, keys: readonly string[]): Map<string, NameMatch[]> {
  const names = inLikelyLanguages(source.named(keys));
  const matches = new Map<string, NameMatch[]>();
  if (names.length === 0) return matches;
  const triples = neighbourhood(source, unique(names.map(({ subject }) => subject)));
  const { rows, superclasses } = walk(names, triples);
  const resources = resourcesOf(triples);
  const spellings = groupBy(names, ({ subject, object }) => `${subject} ${nameKey(object)}`);
  const candidates = new Map<string, LinkTarget>();
  for (const { key, page, resource, listed } of rows) {
    const candidate = obtain(candidates, resource, () => describe(resource, resources, superclasses));
    const own = spellings.get(`${page} ${key}`) ?? [];
    const name = own.find(({ predicate }) => predicate === TERMS.label) ?? own[0];
    const named = name.predicate !== TERMS.label ? "alias" : page === resource ? "title" : "redirect";
    obtain(matches, key, () => []).push({ candidate, route: listed ? "disambiguation" : named, name: name.object });
  }
  const order = ({ candidate, route, name }: NameMatch): string => `${candidate.iri} ${route} ${name}`;
  for (const list of matches.values()) list.sort((a, b) => compareText(order(a), order(b)));
  return matches;
}

function walk(names: Triple[], triples: Triple[]): { rows: Row[]; superclasses: Map<string, Row[]> } {
  const keyed = names.map(({ subject, object }) => ({
    subject,
    predicate: tl("nameKey"),
    object: nameKey(object),
    literal: true,
  }));
  const links = triples.filter(({ predicate }) => WALKED.has(predicate));
  const graph = new MemoryGraph([...keyed, ...links].map((triple) => `${formatTriple(triple)} .\n`).join(""));
  try {
    const superclasses = groupBy(graph.select("linking/superclasses"), (row) => row.class);
    return { rows: graph.select("linking/candidates"), superclasses };
  } finally {
    graph.free();
  }
}

/** French "chat" is a cat. Beside English, only the language that knows most of the names is theirs. */
function inLikelyLanguages(names: Triple[]): Triple[] {
  const languageOf = ({ language }: Triple): string => (language || "en").split("-")[0].toLowerCase();
  const known = [...groupBy(names, languageOf)].map(([language, own]) => ({
    language,
    count: unique(own.map(({ object }) => nameKey(object))).length + (language === "en" ? 0.5 : 0),
  }));
  const [likeliest] = known.sort((a, b) => b.count - a.count || compareText(a.language, b.language));
  return names.filter((name) => ["en", likeliest.language].includes(languageOf(name)));
}

/** Redirect, disambiguation page, redirect, resource, then its classes: no useful chain is longer. */
const MOST_STEPS = 10;

/** What the source says of the pages, and of everything but categories that they lead to. */
function neighbourhood(source: LinkSource, pages: string[]): Triple[] {
  const seen = new Set(pages);
  const rounds: Triple[][] = [];
  for (let next = pages; next.length > 0 && rounds.length < MOST_STEPS; ) {
    const triples = source.about(next);
    rounds.push(triples);
    const onward = triples.filter(({ literal, predicate }) => !literal && predicate !== TERMS.category);
    next = unique(onward.map(({ object }) => object)).filter((iri) => !seen.has(iri));
    for (const iri of next) seen.add(iri);
  }
  return rounds.flat();
}

function describe(iri: string, resources: Map<string, Resource>, superclasses: Map<string, Row[]>): LinkTarget {
  const labelOf = (other: string): string =>
    (titleInIri(other) ? undefined : inBestLanguage(resources.get(other)?.all(TERMS.label) ?? [])?.object) ??
    titleOf(other);
  const descriptions = resources.get(iri)?.all(TERMS.description) ?? [];
  const { language } = inBestLanguage(descriptions) ?? {};
  const texts = descriptions.filter((text) => text.language === language).map(({ object }) => object);
  const categories = new Set(resources.get(iri)?.values(TERMS.category));
  const types = resources.get(iri)?.values(TERMS.type) ?? [];
  const above = [iri, ...types].flatMap((each) => superclasses.get(each) ?? []).map(({ superclass }) => superclass);
  const classes = unique([...categories, ...types, ...above])
    .sort()
    .map((other) => ({ iri: other, label: labelOf(other), isCategory: categories.has(other) }));
  return { iri, title: labelOf(iri), description: unique(texts).join(" "), classes };
}
