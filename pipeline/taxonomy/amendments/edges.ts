import { type EditedConcept, isListed } from "../../decisions/edited-concept.js";
import type { Replay } from "../../decisions/replay.js";
import { formatTriple, Resource, resourcesOf, type Triple } from "../../rdf/triple.js";
import { RDF_TYPE, rdfs, skos } from "../../rdf/vocabulary.js";
import type { TaxonomyEdge } from "../effective-edges.js";
import { type Edge, Hierarchy } from "../hierarchy.js";
import type { TermStyle, VocabularyTerm } from "../vocabulary.js";
import { INDIVIDUAL, isOwnType } from "../vocabulary-structure.js";
import { type AmendedOntology, type Amendments, link, netOf } from "./amendments.js";

/** What keeps a term in the ontology when its last is-a statement goes, unless its own statements do. */
function declaration(term: Resource, style: TermStyle, classType: string): Triple[] {
  const types = term.all(RDF_TYPE);
  if (style === "class") return types.length ? [] : [link(term.iri, RDF_TYPE, classType)];
  if (style === "instance") return [link(term.iri, RDF_TYPE, types.some(isOwnType) ? skos("Concept") : INDIVIDUAL)];
  return types.length || term.value(skos("prefLabel")) ? [] : [link(term.iri, RDF_TYPE, skos("Concept"))];
}

/** `given` are the edges that stand above the `children`, whose edges alone may differ from the ontology's. */
export function amendEdges(
  ontology: AmendedOntology,
  { editor, ledger }: Replay,
  children: ReadonlySet<string>,
  given: TaxonomyEdge[],
): Amendments {
  const stated = ontology.edges.filter(({ child }) => children.has(child));
  const [before, after] = [new Hierarchy(stated), new Hierarchy(given)];
  const isCurrent = (iri: string) => isListed(editor.concepts.get(iri) as EditedConcept, false);
  const stands = ({ child, parent, kind }: Required<Edge>) => {
    if (child === parent) return isCurrent(child);
    const now = after.edge(child, parent);
    return now !== undefined && (now.origin === "ontology" || kind === "broader" || kind === now.kind);
  };
  const { usesSkos, classType, linking: properties } = ontology.habits;
  const isNew = (iri: string) => editor.current(iri)?.origin !== "ontology";
  const isSkos = (iri: string) => (isNew(iri) ? usesSkos : editor.current(iri)?.style === "skos");

  const statementsOf = ({ child, parent, kind }: TaxonomyEdge): Triple[] => {
    if (kind === "broader" || isSkos(child) || isSkos(parent)) {
      const narrower = properties.has(skos("narrower")) ? [link(parent, skos("narrower"), child)] : [];
      return narrower.length && !properties.has(skos("broader"))
        ? narrower
        : [link(child, skos("broader"), parent), ...narrower];
    }
    const classes = (kind === "kind-of" ? [child, parent] : [parent]).filter(isNew);
    return [
      link(child, kind === "kind-of" ? rdfs("subClassOf") : RDF_TYPE, parent),
      ...classes.map((iri) => link(iri, RDF_TYPE, classType)),
    ];
  };
  const changed = given.filter((edge) => {
    const earlier = before.edge(edge.child, edge.parent);
    return !earlier || !stands(earlier);
  });
  const retracted = stated.filter((edge) => !stands(edge)).map(({ statement }) => statement);
  // A top concept that gets a parent is no longer at the top.
  const lowered = new Set(changed.map(({ child }) => child));
  const isTopClaim = ({ subject, predicate, object }: Triple) =>
    (predicate === skos("topConceptOf") && lowered.has(subject)) ||
    (predicate === skos("hasTopConcept") && lowered.has(object));
  const added = changed.flatMap(statementsOf);
  const loosened = new Set(retracted.flatMap(({ subject, object }) => [subject, object]));
  const isLeftAlone = ({ iri, style }: VocabularyTerm) =>
    loosened.has(iri) &&
    isCurrent(iri) &&
    ![...after.edgesAround(iri), ...ledger.hierarchy.edgesBelow(iri).filter(({ child }) => !children.has(child))].some(
      ({ child, kind }) => (style === "instance" ? child === iri : kind !== "instance-of"),
    );
  const source = ontology.statementsAbout(new Set([...loosened, ...lowered]));
  const taken = new Set(retracted.map(formatTriple));
  const remaining = resourcesOf(
    source.filter((triple) => loosened.has(triple.subject) && !taken.has(formatTriple(triple))),
  );
  for (const { iri, style } of ontology.terms.filter(isLeftAlone))
    added.push(...declaration(remaining.get(iri) ?? new Resource(iri), style, classType));
  return netOf({ added, retracted: [...retracted, ...source.filter(isTopClaim)] }, ontology);
}
