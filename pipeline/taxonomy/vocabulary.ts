import { unescape as unescapeUrl } from "node:querystring";
import { isBlank, Resource, resourcesOf, type Triple } from "../store/rdf/triple.js";
import { dct, owl, PREFIXES, RDF_TYPE, rdf, rdfs, skos, skosxl } from "../store/rdf/vocabulary.js";
import type { IsAKind } from "./decision.js";
import type { Edge } from "./hierarchy.js";

export interface Label {
  text: string;
  language?: string;
  role: "preferred" | "alternative" | "hidden";
  /** The triple by which an imported ontology gives the label. */
  statement?: Triple;
}

/** How an ontology says "is a": with SKOS, or with RDFS classes and their instances. */
export type TermStyle = "skos" | "class" | "instance";

export interface VocabularyTerm {
  iri: string;
  style: TermStyle;
  /** Never empty: a term without a label gets its IRI's last part. */
  labels: Label[];
  definitions: { text: string; language?: string }[];
  schemes: string[];
}

export interface VocabularyEdge extends Edge {
  kind: IsAKind;
  statement: Triple;
}

/** A SKOS, RDFS or OWL vocabulary in one form. Its edges are as given, cycles and all. */
export interface Vocabulary {
  terms: VocabularyTerm[];
  edges: VocabularyEdge[];
  /** The successor of each deprecated term that names one. */
  successors: Map<string, string>;
}

const BUILT_IN = [PREFIXES.rdf, PREFIXES.rdfs, PREFIXES.owl, PREFIXES.xsd, PREFIXES.skos, PREFIXES.skosxl];
const NOT_TERMS = new Set([
  ...["ConceptScheme", "Collection", "OrderedCollection"].map(skos),
  ...["Ontology", "ObjectProperty", "DatatypeProperty", "AnnotationProperty"].map(owl),
  rdf("Property"),
  skosxl("Label"),
]);
const ROLES = { prefLabel: "preferred", altLabel: "alternative", hiddenLabel: "hidden" } as const;
const [BROADER, NARROWER, SUBCLASS] = [skos("broader"), skos("narrower"), rdfs("subClassOf")];
const CONCEPT_MARKS = new Set([skos("prefLabel"), skosxl("prefLabel"), BROADER, NARROWER]);

function stylesOf(triples: Triple[]): Map<string, TermStyle> {
  const styles = new Map<string, TermStyle>();
  const mark = (node: string, style: TermStyle) => {
    if (!styles.has(node) && !isBlank(node) && !BUILT_IN.some((start) => node.startsWith(start)))
      styles.set(node, style);
  };
  const links = triples.filter(({ literal }) => !literal);
  const typings = links.filter(({ predicate }) => predicate === RDF_TYPE);
  const subclassings = links.filter(({ predicate }) => predicate === SUBCLASS);
  // A thesaurus may type its concepts with its own subclass of skos:Concept, which is no concept itself.
  const conceptTypes = new Set([skos("Concept")]);
  for (const { subject, object } of subclassings) if (object === skos("Concept")) conceptTypes.add(subject);

  for (const { subject, object } of typings) if (conceptTypes.has(object)) mark(subject, "skos");
  for (const { subject, object } of typings)
    if (object === rdfs("Class") || object === owl("Class")) mark(subject, "class");
  for (const { subject, object } of subclassings) for (const node of [subject, object]) mark(node, "class");
  for (const type of conceptTypes) styles.delete(type);
  for (const { subject, object } of typings) if (styles.get(object) === "class") mark(subject, "instance");
  for (const { subject, predicate } of triples) if (CONCEPT_MARKS.has(predicate)) mark(subject, "skos");
  for (const { predicate, object } of links) if (predicate === BROADER || predicate === NARROWER) mark(object, "skos");
  for (const { subject, object } of typings)
    if (NOT_TERMS.has(object) || conceptTypes.has(subject)) styles.delete(subject);
  return styles;
}

function labelsOf(term: Resource, resources: Map<string, Resource>): Label[] {
  const labels: Label[] = [];
  const add = (value: Triple | undefined, role: Label["role"], statement: Triple) => {
    if (value?.literal && value.object.trim())
      labels.push({ text: value.object, language: value.language, role, statement });
  };
  for (const [name, role] of Object.entries(ROLES)) {
    for (const statement of term.all(skos(name))) add(statement, role, statement);
    for (const statement of term.all(skosxl(name))) {
      add(resources.get(statement.object)?.all(skosxl("literalForm"))[0], role, statement);
    }
  }
  for (const statement of term.all(rdfs("label"))) {
    const rival = labels.find(({ role, language }) => role === "preferred" && language === statement.language);
    add(statement, !rival || rival.text === statement.object ? "preferred" : "alternative", statement);
  }
  if (labels.some(({ role }) => role === "preferred")) return labels;
  return [{ text: labelFromIri(term.iri), role: "preferred" }, ...labels];
}

function labelFromIri(iri: string): string {
  const lastPart = /([^/#:]+)[/#]*$/.exec(iri)?.[1] ?? iri;
  return (
    unescapeUrl(lastPart)
      .replace(/(?<=\p{Ll})(?=\p{Lu})|_/gu, " ")
      .trim() || iri
  );
}

function edgeOf(statement: Triple, styles: Map<string, TermStyle>): VocabularyEdge | undefined {
  const { subject, predicate, object, literal } = statement;
  if (literal || !styles.has(subject) || !styles.has(object)) return undefined;
  if (predicate === NARROWER) return { child: object, parent: subject, kind: "broader", statement };
  const isInstance = predicate === RDF_TYPE && styles.get(object) === "class";
  const kind = predicate === BROADER ? "broader" : predicate === SUBCLASS ? "kind-of" : isInstance && "instance-of";
  return kind ? { child: subject, parent: object, kind, statement } : undefined;
}

export function vocabularyOf(triples: Triple[]): Vocabulary {
  const resources = resourcesOf(triples);
  const styles = stylesOf(triples);
  const successors = new Map<string, string>();
  const terms: VocabularyTerm[] = [];
  for (const [iri, style] of styles) {
    const term = resources.get(iri) ?? new Resource(iri);
    if (["true", "1"].includes(term.value(owl("deprecated")) ?? "")) {
      const successor = term.all(dct("isReplacedBy")).find(({ literal }) => !literal);
      if (successor) successors.set(iri, successor.object);
      styles.delete(iri);
      continue;
    }
    const notes = [skos("definition"), rdfs("comment"), skos("scopeNote")].map((property) =>
      term.all(property).filter(({ literal }) => literal),
    );
    const definitions = (notes.find((found) => found.length) ?? []).map(({ object, language }) => ({
      text: object,
      language,
    }));
    const schemes = term
      .all(skos("inScheme"))
      .filter(({ literal }) => !literal)
      .map(({ object }) => object);
    terms.push({ iri, style, labels: labelsOf(term, resources), definitions, schemes });
  }
  return { terms, edges: triples.flatMap((triple) => edgeOf(triple, styles) ?? []), successors };
}

/** The English one if there is one, else the one without a language, else the first. */
export function inBestLanguage<Text extends { language?: string }>(texts: readonly Text[]): Text | undefined {
  return (
    texts.find(({ language }) => /^en\b/.test(language ?? "")) ?? texts.find(({ language }) => !language) ?? texts[0]
  );
}

export function displayLabel(labels: readonly Label[]): Label {
  return inBestLanguage(labels.filter(({ role }) => role === "preferred")) ?? labels[0];
}
