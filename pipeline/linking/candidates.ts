import { compareText, groupBy, obtain, unique } from "../collections.js";
import { formatTriple, type Resource, resourcesOf, type Triple } from "../store/rdf/triple.js";
import { tl } from "../store/rdf/vocabulary.js";
import { MemoryGraph } from "../store/sparql/memory-graph.js";
import { inBestLanguage } from "../taxonomy/vocabulary.js";
import { type LinkSource, TERMS } from "./sources/source.js";
import { nameKey, titleInIri, titleOf } from "./titles.js";

/** A resource that a name can mean. */
export interface Candidate {
  iri: string;
  title: string;
  description: string;
  /** Its categories, classes and superclasses. */
  classes: { iri: string; label: string; isCategory: boolean }[];
}

export interface Match {
  candidate: Candidate;
  route: "title" | "alias" | "redirect" | "disambiguation";
  /** The name as the source spells it. */
  name: string;
}

/** Finds the candidates of each name key. */
export function findCandidates(source: LinkSource, keys: readonly string[]): Map<string, Match[]> {
  const names = inLikelyLanguages(source.named(keys));
  const matches = new Map<string, Match[]>();
  if (names.length === 0) return matches;
  const triples = neighbourhood(source, unique(names.map(({ subject }) => subject)));
  const keyed = names.map((name) => ({
    ...name,
    predicate: tl("nameKey"),
    object: nameKey(name.object),
    language: "",
  }));
  const links = triples.filter(({ literal }) => !literal);
  const graph = new MemoryGraph([...keyed, ...links].map((triple) => `${formatTriple(triple)} .\n`).join(""));
  try {
    const found = unique(keyed.map(({ object }) => object)).map((key) => ({ key }));
    const rows = graph.select("linking/candidates", found);
    const classes = groupBy(graph.select("linking/classes"), ({ resource }) => resource);
    const resources = resourcesOf(triples);
    const namesOf = groupBy(names, ({ subject, object }) => `${subject} ${nameKey(object)}`);
    const candidates = new Map<string, Candidate>();
    for (const { key, page, resource, listed } of rows) {
      const candidate = obtain(candidates, resource, () =>
        describe(resource, classes.get(resource)?.map((row) => row.class) ?? [], resources),
      );
      const spellings = namesOf.get(`${page} ${key}`) ?? [];
      const name = spellings.find(({ predicate }) => predicate === TERMS.label) ?? spellings[0];
      const direct = name.predicate === TERMS.label ? "title" : "alias";
      const route = listed ? "disambiguation" : page === resource || direct === "alias" ? direct : "redirect";
      obtain(matches, key, () => []).push({ candidate, route, name: name.object });
    }
  } finally {
    graph.free();
  }
  const order = ({ candidate, route, name }: Match): string => `${candidate.iri} ${route} ${name}`;
  for (const list of matches.values()) list.sort((a, b) => compareText(order(a), order(b)));
  return matches;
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

function describe(iri: string, classIris: string[], resources: Map<string, Resource>): Candidate {
  const labelOf = (other: string): string =>
    (titleInIri(other) ? undefined : inBestLanguage(resources.get(other)?.all(TERMS.label) ?? [])?.object) ??
    titleOf(other);
  const descriptions = resources.get(iri)?.all(TERMS.description) ?? [];
  const { language } = inBestLanguage(descriptions) ?? {};
  const texts = descriptions.filter((text) => text.language === language).map(({ object }) => object);
  const categories = new Set(resources.get(iri)?.values(TERMS.category));
  const classes = classIris
    .sort()
    .map((other) => ({ iri: other, label: labelOf(other), isCategory: categories.has(other) }));
  return { iri, title: labelOf(iri), description: unique(texts).join(" "), classes };
}
