import { unique } from "../collections.js";
import type { Resource } from "../rdf/triple.js";
import { dct, skos, tl } from "../rdf/vocabulary.js";
import type { Graphs } from "../store/graphs.js";
import { type Concept, Concepts } from "../taxonomy/concepts.js";
import { inBestLanguage, type Label, type TermStyle } from "../taxonomy/vocabulary.js";

const ROLES = new Map<string, Label["role"]>([
  [skos("prefLabel"), "preferred"],
  [skos("altLabel"), "alternative"],
  [skos("hiddenLabel"), "hidden"],
]);

const [ORIGIN, TAG, REPLACED_BY] = [tl("origin"), tl("tag"), dct("isReplacedBy")];

function conceptOf(resource: Resource): Concept {
  const label = inBestLanguage(resource.all(skos("prefLabel")))?.object ?? resource.iri;
  const labels = resource.triples.flatMap(({ predicate, object: text, language }) => {
    const role = ROLES.get(predicate);
    return role ? { text, language, role } : [];
  });
  const definitions = resource.all(skos("definition")).map(({ object: text, language }) => ({ text, language }));
  return {
    iri: resource.iri,
    label,
    altLabels: unique(labels.map(({ text }) => text)).filter((other) => other !== label),
    tags: resource.values(TAG),
    definition: inBestLanguage(definitions)?.text,
    notes: { labels, definitions, related: resource.values(skos("related")) },
    origin: resource.value(ORIGIN) as Concept["origin"],
    style: (resource.value(tl("style")) ?? "skos") as TermStyle,
  };
}

/** The current concepts, after merges and decisions. Reads "concepts". */
export function readConcepts(graphs: Graphs): Promise<Concepts> {
  return graphs.remember("concepts", { reads: ["concepts"] }, async (inputs) => {
    const concepts: Concept[] = [];
    const successors = new Map<string, string>();
    for (const resource of (await inputs.resources("concepts")).values()) {
      const successor = resource.value(REPLACED_BY);
      if (successor) successors.set(resource.iri, successor);
      else if (resource.value(ORIGIN)) concepts.push(conceptOf(resource));
    }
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
        const found = { iris: [] as string[], successors: new Map<string, string>(), tags: new Map<string, string>() };
        await inputs.scan("concepts", ({ subject, predicate, object }) => {
          if (predicate === ORIGIN) found.iris.push(subject);
          else if (predicate === TAG) found.tags.set(object, subject);
          else if (predicate === REPLACED_BY) found.successors.set(subject, object);
        });
        return { ...found, iris: JSON.stringify(found.iris) };
      },
    );
    const all: string[] = JSON.parse(iris);
    const listed = new Set(all);
    const get = (iri: string) =>
      listed.has(iri) || successors.has(iri) ? { iri: successors.get(iri) ?? iri } : undefined;
    return { all, get, ofTag: (tag) => tags.get(tag) };
  });
}
