import { groupBy } from "../collections.js";
import type { IsAKind } from "../decisions/decision.js";
import { isBlank, type Resource, type Triple } from "../rdf/triple.js";
import { owl, PREFIXES, RDF_TYPE, rdf, rdfs, skos, skosxl } from "../rdf/vocabulary.js";
import type { Edge } from "./hierarchy.js";

/** How an ontology says "is a": with SKOS, or with RDFS classes and their instances. */
export type TermStyle = "skos" | "class" | "instance";

export interface VocabularyEdge extends Edge {
  kind: IsAKind;
  statement: Triple;
}

type Styles = Map<string, TermStyle>;

const isoThes = (name: string): string => `http://purl.org/iso25964/skos-thes#${name}`;
const BUILT_IN = [PREFIXES.rdf, PREFIXES.rdfs, PREFIXES.owl, PREFIXES.xsd, PREFIXES.skos, PREFIXES.skosxl];
const NOT_TERMS = [
  ...["ConceptScheme", "Collection", "OrderedCollection"].map(skos),
  ...["Ontology", "ObjectProperty", "DatatypeProperty", "AnnotationProperty"].map(owl),
  ...["ConceptGroup", "ThesaurusArray"].map(isoThes),
  rdf("Property"),
  skosxl("Label"),
];
const [SUBCLASS, EQUIVALENT] = [rdfs("subClassOf"), owl("equivalentClass")];
export const INDIVIDUAL: string = owl("NamedIndividual");
const PREFERRED_LABELS = [skos("prefLabel"), skosxl("prefLabel")];

/** The terms with all that the statements put under them, at any depth. */
function withNarrower(terms: string[], statements: Triple[]): Set<string> {
  const children = groupBy(statements, ({ object }) => object);
  const found = new Set(terms);
  for (const term of found) for (const { subject } of children.get(term) ?? []) found.add(subject);
  return found;
}

/** skos:broader or skos:narrower with its sub-properties: ISO 25964's, and those that the file declares. */
function hierarchyProperties(name: "broader" | "narrower", links: Triple[]): Set<string> {
  const standard = [skos(name), ...["Generic", "Instantial", "Partitive"].map((kind) => isoThes(name + kind))];
  const found = withNarrower(
    standard,
    links.filter(({ predicate }) => predicate === rdfs("subPropertyOf")),
  );
  // The SKOS schema itself declares the mapping properties so, but they lead out of the vocabulary.
  for (const mapping of ["broadMatch", "narrowMatch"]) found.delete(skos(mapping));
  return found;
}

/** A thesaurus's is-a statements. The transitive properties count only where there is no direct one. */
export function thesaurusEdges(triples: Triple[]): VocabularyEdge[] {
  const links = triples.filter(({ literal }) => !literal);
  const edgesBy = (upward: Set<string>, downward: Set<string>): VocabularyEdge[] =>
    links.flatMap((statement): VocabularyEdge | [] => {
      const { subject, predicate, object } = statement;
      if (upward.has(predicate)) return { child: subject, parent: object, kind: "broader", statement };
      return downward.has(predicate) ? { child: object, parent: subject, kind: "broader", statement } : [];
    });
  const direct = edgesBy(hierarchyProperties("broader", links), hierarchyProperties("narrower", links));
  if (direct.length > 0) return direct;
  return edgesBy(new Set([skos("broaderTransitive")]), new Set([skos("narrowerTransitive")]));
}

/** Which resources are terms, and in what style. */
export function stylesOf(triples: Triple[], thesaurus: Edge[]): Styles {
  const styles: Styles = new Map();
  const mark = (node: string, style: TermStyle) => {
    if (!styles.has(node) && !isBlank(node) && !BUILT_IN.some((start) => node.startsWith(start)))
      styles.set(node, style);
  };
  const links = triples.filter(({ literal }) => !literal);
  const typings = links.filter(({ predicate }) => predicate === RDF_TYPE);
  const subclassings = links.filter(({ predicate }) => predicate === SUBCLASS);
  // A thesaurus may type its concepts and schemes with subclasses of its own, which are no concepts themselves.
  const conceptTypes = withNarrower([skos("Concept")], subclassings);
  const otherTypes = withNarrower(NOT_TERMS, subclassings);
  const usedTypes = new Set(typings.map(({ object }) => object));
  const directTypes = subclassings.filter(({ object }) => object === skos("Concept")).map(({ subject }) => subject);
  const bareTypes = [...[...conceptTypes].filter((type) => usedTypes.has(type)), ...directTypes, ...otherTypes];

  for (const { subject, object } of typings) if (conceptTypes.has(object)) mark(subject, "skos");
  const typesItsConcepts = styles.size > 0;
  for (const { subject, object } of typings)
    if (object === rdfs("Class") || object === owl("Class")) mark(subject, "class");
  for (const { subject, object } of subclassings) for (const node of [subject, object]) mark(node, "class");
  for (const type of bareTypes) styles.delete(type);
  for (const { subject, object } of typings) if (styles.get(object) === "class") mark(subject, "instance");
  // Anything may have a preferred label, such as the organisation that publishes the thesaurus.
  const typed = new Set(typings.filter(isOwnType).map(({ subject }) => subject));
  for (const { subject, predicate, object, literal } of triples) {
    if (PREFERRED_LABELS.includes(predicate) && !(typesItsConcepts && typed.has(subject))) mark(subject, "skos");
    if (predicate === skos("topConceptOf")) mark(subject, "skos");
    if (predicate === skos("hasTopConcept") && !literal) mark(object, "skos");
  }
  for (const { child, parent } of thesaurus) for (const node of [child, parent]) mark(node, "skos");
  for (const { subject, object } of typings)
    if (object === INDIVIDUAL && !typed.has(subject)) mark(subject, "instance");
  for (const type of bareTypes) styles.delete(type);
  for (const { subject, object } of typings) if (otherTypes.has(object)) styles.delete(subject);
  return styles;
}

export const isOwnType = ({ object }: Triple): boolean => !object.startsWith(PREFIXES.owl);

/** The is-a statement in an RDFS or OWL axiom, if it makes one. */
export function classEdgeOf(statement: Triple, styles: Styles, resources: Map<string, Resource>): VocabularyEdge | [] {
  const { subject: child, predicate, object, literal } = statement;
  if (literal) return [];
  if (predicate === RDF_TYPE && styles.get(object) === "class")
    return { child, parent: object, kind: "instance-of", statement };
  if (predicate !== SUBCLASS && !(predicate === EQUIVALENT && isBlank(object))) return [];
  const parent = isBlank(object) ? genusOf(object, resources) : object;
  return parent === undefined ? [] : { child, parent, kind: "kind-of", statement };
}

/** The one named class in a definition such as "Pizza and (hasTopping some Cheese)". */
function genusOf(expression: string, resources: Map<string, Resource>): string | undefined {
  const follow = (node: string | undefined, property: string) => resources.get(node ?? "")?.value(property);
  const cells = new Set([follow(expression, owl("intersectionOf"))]);
  for (const cell of cells) cells.add(follow(cell, rdf("rest")));
  const named = [...cells].flatMap((cell) => follow(cell, rdf("first")) ?? []).filter((member) => !isBlank(member));
  return named.length === 1 ? named[0] : undefined;
}
