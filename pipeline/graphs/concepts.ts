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
    tags: resource.values(tl("tag")),
    definition: inBestLanguage(definitions)?.text,
    notes: { labels, definitions, related: resource.values(skos("related")) },
    origin: resource.value(tl("origin")) as Concept["origin"],
    style: (resource.value(tl("style")) ?? "skos") as TermStyle,
  };
}

/** The current concepts, after merges and decisions. Reads "concepts". */
export function readConcepts(graphs: Graphs): Promise<Concepts> {
  return graphs.remember("concepts", { reads: ["concepts"] }, async (inputs) => {
    const concepts: Concept[] = [];
    const successors = new Map<string, string>();
    for (const resource of (await inputs.resources("concepts")).values()) {
      const successor = resource.value(dct("isReplacedBy"));
      if (successor) successors.set(resource.iri, successor);
      else if (resource.value(tl("origin"))) concepts.push(conceptOf(resource));
    }
    return new Concepts(concepts, successors);
  });
}
