import { unescape as unescapeUrl } from "node:querystring";
import { compareText, tally } from "../collections.js";
import { Resource, resourcesOf, type Triple } from "../rdf/triple.js";
import { dct, owl, rdf, rdfs, schema, skos, skosxl } from "../rdf/vocabulary.js";
import { classEdgeOf, stylesOf, type TermStyle, thesaurusEdges, type VocabularyEdge } from "./vocabulary-structure.js";

export type { TermStyle, VocabularyEdge };

export interface Label {
  text: string;
  language?: string;
  role: "preferred" | "alternative" | "hidden";
  /** The triple by which an imported ontology gives the label. */
  statement?: Triple;
}

export interface VocabularyTerm {
  iri: string;
  style: TermStyle;
  /** Never empty: a term without a label gets its IRI's last part. */
  labels: Label[];
  definitions: { text: string; language?: string }[];
  schemes: string[];
  /** What it states skos:related of. */
  related: string[];
}

/** A SKOS, RDFS or OWL vocabulary in one form. Its edges are as given, cycles and all. */
export interface Vocabulary {
  terms: VocabularyTerm[];
  edges: VocabularyEdge[];
  /** The successor of each deprecated term that names one. */
  successors: Map<string, string>;
}

const ROLES = { prefLabel: "preferred", altLabel: "alternative", hiddenLabel: "hidden" } as const;

const obo = (name: string): string => `http://purl.obolibrary.org/obo/${name}`;
const dublinCore = (name: string): string[] => [dct(name), `http://purl.org/dc/elements/1.1/${name}`];
const schemaOrg = (name: string): string[] => [schema(name), `https://schema.org/${name}`];

/** What names a term that has no label. */
const TITLES = [...dublinCore("title"), ...schemaOrg("name")];
const SYNONYM = "http://www.geneontology.org/formats/oboInOwl#hasExactSynonym";
/** Best first. IAO_0000115 is the OBO ontologies' "definition", and IAO_0100001 their "term replaced by". */
export const DEFINITIONS: string[] = [
  ...[skos("definition"), obo("IAO_0000115"), rdfs("comment"), skos("scopeNote")],
  ...[...dublinCore("description"), ...schemaOrg("description")],
];
const SUCCESSORS = [dct("isReplacedBy"), obo("IAO_0100001")];
const [DEPRECATED, IN_SCHEME, RELATED] = [owl("deprecated"), skos("inScheme"), skos("related")];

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
    const rival = labels.find(
      ({ role, language }) => role === "preferred" && sameLanguage(language, statement.language),
    );
    add(statement, !rival || rival.text === statement.object ? "preferred" : "alternative", statement);
  }
  for (const statement of term.all(SYNONYM)) add(statement, "alternative", statement);
  const isNamed = (): boolean => labels.some(({ role }) => role === "preferred");
  for (const property of TITLES) {
    for (const statement of isNamed() ? [] : term.all(property)) add(statement, "preferred", statement);
  }
  return isNamed() ? labels : [{ text: labelFromIri(term.iri), role: "preferred" }, ...labels];
}

/** SKOS lets a note be a resource with its text in rdf:value, as AGROVOC's and EuroVoc's are. */
function definitionsOf(term: Resource, resources: Map<string, Resource>): VocabularyTerm["definitions"] {
  for (const property of DEFINITIONS) {
    const texts = term
      .all(property)
      .flatMap((note) => (note.literal ? note : (resources.get(note.object)?.all(rdf("value")) ?? [])))
      .filter(({ literal }) => literal);
    if (texts.length > 0) return texts.map(({ object, language }) => ({ text: object, language }));
  }
  return [];
}

function labelFromIri(iri: string): string {
  const lastPart = /([^/#:]+)[/#]*$/.exec(iri)?.[1] ?? iri;
  return (
    unescapeUrl(lastPart)
      .replace(/(?<=\p{Ll})(?=\p{Lu})|_/gu, " ")
      .trim() || iri
  );
}

/** Sorts each resource's triples. Texts in the vocabulary's commonest language come first. */
function sortedResources(triples: Triple[]): Map<string, Resource> {
  const uses = tally(triples.map(({ language = "" }) => language));
  const byLanguage = (a = "", b = "") => (uses.get(b) ?? 0) - (uses.get(a) ?? 0) || compareText(a, b);
  const resources = resourcesOf(triples);
  for (const { triples: own } of resources.values())
    own.sort((a, b) =>
      a.language === b.language ? compareText(a.object, b.object) : byLanguage(a.language, b.language),
    );
  return resources;
}

const byEnds = (a: VocabularyEdge, b: VocabularyEdge): number =>
  compareText(a.child, b.child) ||
  compareText(a.parent, b.parent) ||
  compareText(a.statement.predicate, b.statement.predicate);

/** The order of the triples makes no difference: terms and edges are sorted by IRI. */
export function vocabularyOf(triples: Triple[]): Vocabulary {
  const resources = sortedResources(triples);
  const thesaurus = thesaurusEdges(triples);
  const styles = stylesOf(triples, thesaurus);
  const successors = new Map<string, string>();
  // A deprecated term often keeps nothing that shows it to be a term.
  for (const term of resources.values()) {
    if (!["true", "1"].includes(term.value(DEPRECATED) ?? "")) continue;
    const successor = SUCCESSORS.flatMap((property) => term.all(property)).find(({ literal }) => !literal);
    if (successor) successors.set(term.iri, successor.object);
    styles.delete(term.iri);
  }
  const terms = [...styles.keys()].sort().map((iri) => {
    const term = resources.get(iri) ?? new Resource(iri);
    const schemes = term.all(IN_SCHEME).flatMap(({ literal, object }) => (literal ? [] : object));
    const style = styles.get(iri) as TermStyle;
    return {
      iri,
      style,
      labels: labelsOf(term, resources),
      definitions: definitionsOf(term, resources),
      schemes,
      related: term.values(RELATED),
    };
  });
  const edges = [...thesaurus, ...triples.flatMap((triple) => classEdgeOf(triple, styles, resources))];
  return {
    terms,
    edges: edges.filter(({ child, parent }) => styles.has(child) && styles.has(parent)).sort(byEnds),
    successors,
  };
}

/** Language tags are kept as they were written, and their case means nothing. */
export const sameLanguage = (a = "", b = ""): boolean => a.toLowerCase() === b.toLowerCase();

/** The English one if there is one, else the one without a language, else the first. */
export function inBestLanguage<Text extends { language?: string }>(texts: readonly Text[]): Text | undefined {
  return (
    texts.find(({ language }) => /^en\b/i.test(language ?? "")) ?? texts.find(({ language }) => !language) ?? texts[0]
  );
}

export function displayLabel(labels: readonly Label[]): Label {
  if (labels.length === 1) return labels[0];
  return inBestLanguage(labels.filter(({ role }) => role === "preferred")) ?? labels[0];
}
