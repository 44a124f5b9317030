import { groupBy } from "../../collections.js";
import { schemeIri } from "../../rdf/iris.js";
import { isBlank, type Triple } from "../../rdf/triple.js";
import { RDF_TYPE, skos, skosxl, tl } from "../../rdf/vocabulary.js";
import { covers } from "../../store/graphs.js";
import type { Traces } from "./traces.js";

const SPELLINGS = new Set([tl("tag"), tl("formerLabel"), skos("altLabel"), skos("hiddenLabel"), skosxl("literalForm")]);
const [PREFERRED, BROADER] = ["prefLabel", "broader"].map(skos);

/** What is gone, with the nodes that exist only for it, such as an ontology's label nodes and restrictions. */
function withDependents(triples: Triple[], traces: Traces, standsAlone: (node: string) => boolean): Set<string> {
  const gone = new Set(traces.gone);
  const links = triples.filter(({ literal, predicate }) => !literal && predicate !== RDF_TYPE);
  const [bySubject, byObject] = [groupBy(links, ({ subject }) => subject), groupBy(links, ({ object }) => object)];
  const subjects = new Set(triples.map(({ subject }) => subject));
  const isDependent = (node: string) => subjects.has(node) && !standsAlone(node);
  for (const node of gone) {
    for (const { subject } of byObject.get(node) ?? []) if (isBlank(subject)) gone.add(subject);
    for (const { object } of bySubject.get(node) ?? []) {
      if (isDependent(object) && byObject.get(object)?.every(({ subject }) => gone.has(subject))) gone.add(object);
    }
  }
  return gone;
}

/** Makes a top concept of each one whose parents are all gone. */
function newTops(before: Triple[], after: Triple[], traces: Traces, base: string): Triple[] {
  const children = (triples: Triple[]) =>
    triples.flatMap(({ subject, predicate }) => (predicate === BROADER ? [subject] : []));
  const placed = new Set(children(after));
  const stayed = children(before).flatMap((iri) => (traces.gone.has(iri) ? [] : [traces.iris.get(iri) ?? iri]));
  return [...new Set(stayed)]
    .filter((iri) => !placed.has(iri))
    .flatMap((iri) => [
      { subject: iri, predicate: skos("topConceptOf"), object: schemeIri(base) },
      { subject: schemeIri(base), predicate: skos("hasTopConcept"), object: iri },
    ]);
}

/** Graphs, by name, without the traces. `standsAlone` tells APIs and concepts from the nodes that describe them. */
export function removeTraces(
  graphs: Map<string, Triple[]>,
  traces: Traces,
  { base, standsAlone }: { base: string; standsAlone(node: string): boolean },
): Map<string, Triple[]> {
  const gone = withDependents([...graphs.values()].flat(), traces, standsAlone);
  const moved = (node: string) => traces.iris.get(node) ?? node;
  const cleaned = (name: string, triple: Triple): Triple[] => {
    const { subject, predicate, object, literal } = triple;
    if (gone.has(subject) || (!literal && gone.has(object))) return [];
    if (!literal) return [{ ...triple, subject: moved(subject), object: moved(object) }];
    const label = traces.labels.get(subject);
    if (SPELLINGS.has(predicate) && !covers("ontology", name)) {
      if (traces.isSecret(object) || (predicate !== tl("tag") && object === label)) return [];
    }
    return [{ ...triple, subject: moved(subject), object: predicate === PREFERRED && label ? label : object }];
  };
  return new Map(
    [...graphs].map(([name, before]) => {
      const after = before.flatMap((triple) => cleaned(name, triple));
      return [name, name === "taxonomy" ? [...after, ...newTops(before, after, traces, base)] : after];
    }),
  );
}
