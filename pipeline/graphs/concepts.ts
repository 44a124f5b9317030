import { unique } from "../collections.js";
import type { Triple } from "../rdf/triple.js";
import { dct, skos, tl } from "../rdf/vocabulary.js";
import type { Graphs } from "../store/graphs.js";
import { type Concept, type ConceptNotes, Concepts } from "../taxonomy/concepts.js";
import { displayLabel, inBestLanguage, type Label, type TermStyle } from "../taxonomy/vocabulary.js";
import { scanResources } from "./scan-resources.js";

const ROLES = new Map<string, Label["role"]>([
  [skos("prefLabel"), "preferred"],
  [skos("altLabel"), "alternative"],
  [skos("hiddenLabel"), "hidden"],
]);

const [ORIGIN, TAG, REPLACED_BY] = [tl("origin"), tl("tag"), dct("isReplacedBy")];
const [DEFINITION, RELATED, STYLE] = [skos("definition"), skos("related"), tl("style")];

/** Most of a large thesaurus's lists are empty, and share this one. */
const NONE: never[] = [];

const plus = <Item>(list: Item[], item: Item): Item[] => {
  if (list === NONE) return [item];
  list.push(item);
  return list;
};

/** `triples` are all that the graph says of one concept. */
function conceptOf(iri: string, triples: Triple[]): Concept {
  const notes: ConceptNotes = { labels: NONE, definitions: NONE, related: NONE };
  const concept: Concept = {
    iri,
    label: iri,
    altLabels: NONE,
    tags: NONE,
    definition: undefined,
    notes,
    origin: "tag",
    style: "skos",
  };
  for (const { predicate, object: text, language } of triples) {
    const role = ROLES.get(predicate);
    if (role) notes.labels = plus(notes.labels, { text, language, role });
    else if (predicate === ORIGIN) concept.origin = text as Concept["origin"];
    else if (predicate === TAG) concept.tags = plus(concept.tags, text);
    else if (predicate === DEFINITION) notes.definitions = plus(notes.definitions, { text, language });
    else if (predicate === RELATED) notes.related = plus(notes.related, text);
    else if (predicate === STYLE) concept.style = text as TermStyle;
  }
  const { labels, definitions } = notes;
  if (labels.length) concept.label = displayLabel(labels).text;
  if (labels.length > 1)
    concept.altLabels = unique(labels.map(({ text }) => text)).filter((text) => text !== concept.label);
  if (definitions.length) concept.definition = inBestLanguage(definitions)?.text;
  return concept;
}

/** The current concepts, after merges and decisions. Reads "concepts". */
export function readConcepts(graphs: Graphs): Promise<Concepts> {
  return graphs.remember("concepts", { reads: ["concepts"] }, async (inputs) => {
    const concepts: Concept[] = [];
    const successors = new Map<string, string>();
    await scanResources(inputs, "concepts", (resource) => {
      const successor = resource.value(REPLACED_BY);
      if (successor) successors.set(resource.iri, successor);
      else if (resource.value(ORIGIN)) concepts.push(conceptOf(resource.iri, resource.triples));
    });
    return new Concepts(concepts, successors);
  });
}

/** All that most stages need of the concepts. */
export interface ConceptIris {
  all: string[];
  /** The concept with this IRI, or the one that it was merged into. */
  get(iri: string): { iri: string } | undefined;
  ofTag(tag: string): string | undefined;
}

/** It is saved, so a decision that changes no concept does not read a large thesaurus. Reads "concepts". */
export function readConceptIris(graphs: Graphs): Promise<ConceptIris> {
  const reads = ["concepts"];
  return graphs.remember("concept-iris", { reads }, async (inputs) => {
    const { iris, successors, tags } = await inputs.remember(
      "saved-concept-iris",
      { reads, persist: true },
      async () => {
        const concepts = await readConcepts(inputs);
        return {
          iris: JSON.stringify(concepts.all.map(({ iri }) => iri)),
          successors: concepts.successors,
          tags: new Map(concepts.all.flatMap(({ iri, tags }) => tags.map((tag) => [tag, iri] as const))),
        };
      },
    );
    const all: string[] = JSON.parse(iris);
    const listed = new Set(all);
    const get = (iri: string) =>
      listed.has(iri) || successors.has(iri) ? { iri: successors.get(iri) ?? iri } : undefined;
    return { all, get, ofTag: (tag) => tags.get(tag) };
  });
}
