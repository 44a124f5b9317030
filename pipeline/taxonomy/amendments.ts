import { commonest, tally } from "../collections.js";
import { type ConceptEditor, type EditedConcept, isListed } from "../decisions/concept-edits.js";
import { shortHash } from "../rdf/iris.js";
import { formatTriple, Resource, resourcesOf, type Triple } from "../rdf/triple.js";
import { dct, owl, RDF_TYPE, rdfs, skos, skosxl, xsd } from "../rdf/vocabulary.js";
import type { Concepts } from "./concepts.js";
import type { TaxonomyEdge } from "./effective-edges.js";
import { type Edge, Hierarchy } from "./hierarchy.js";
import {
  DEFINITIONS,
  displayLabel,
  type Label,
  type TermStyle,
  type Vocabulary,
  type VocabularyTerm,
} from "./vocabulary.js";
import { INDIVIDUAL, isOwnType } from "./vocabulary-structure.js";

/** What decisions change in an imported ontology, in that ontology's own style. */
export interface Amendments {
  added: Triple[];
  retracted: Triple[];
}

const LABEL_TERMS = { preferred: "prefLabel", alternative: "altLabel", hidden: "hiddenLabel" };
const link = (subject: string, predicate: string, object: string): Triple => ({ subject, predicate, object });
const text = (subject: string, predicate: string, { text: object, language }: Omit<Label, "role">): Triple => ({
  subject,
  predicate,
  object,
  language,
  literal: true,
});
const distinct = (triples: Triple[]): Triple[] => [
  ...new Map(triples.map((triple) => [formatTriple(triple), triple])).values(),
];

export const skosLabel = (iri: string, label: Label): Triple => text(iri, skos(LABEL_TERMS[label.role]), label);

export const deprecation = (iri: string, successor: string): Triple[] => [
  { subject: iri, predicate: owl("deprecated"), object: "true", literal: true, datatype: xsd("boolean") },
  link(iri, dct("isReplacedBy"), successor),
];

interface Habits {
  /** The properties by which the ontology gives preferred labels. */
  labelling: Set<string>;
  scheme?: string;
  usesSkos: boolean;
}

function habitsOf({ terms }: Vocabulary): Habits {
  const preferred = terms.flatMap(({ labels }) =>
    labels.filter(({ role, statement }) => role === "preferred" && statement),
  );
  const uses = tally(preferred.map(({ statement }) => statement?.predicate ?? ""));
  const usual = [...uses].filter(([, count]) => count >= Math.max(...uses.values()) / 2).map(([property]) => property);
  return {
    labelling: new Set(usual.length ? usual : [rdfs("label")]),
    scheme: commonest(terms.flatMap(({ schemes }) => schemes)),
    usesSkos: commonest(terms.map(({ style }) => style === "skos")) ?? true,
  };
}

function labelStatements(iri: string, label: Label, { labelling }: Habits): Triple[] {
  return [...labelling].flatMap((property) => {
    if (property === rdfs("label") && label.role === "preferred") return [text(iri, property, label)];
    if (property !== skosxl("prefLabel")) return [skosLabel(iri, label)];
    const node = `${iri}-label-${shortHash(`${label.language} ${label.text}`)}`;
    return [
      link(iri, skosxl(LABEL_TERMS[label.role]), node),
      link(node, RDF_TYPE, skosxl("Label")),
      text(node, skosxl("literalForm"), label),
    ];
  });
}

function introduction(concept: EditedConcept, habits: Habits): Triple[] {
  const { iri } = concept;
  const shown = displayLabel(concept.labels);
  // The catalogue's tag must still find a renamed concept when the ontology is imported again.
  const isNeeded = (label: Label) =>
    concept.decided.has(label) || (concept.decided.has(shown) && concept.tags.includes(label.text));
  const labels = [...new Set([shown, ...concept.labels.filter(isNeeded)])];
  return [
    ...(habits.usesSkos ? [link(iri, RDF_TYPE, skos("Concept"))] : []),
    ...(habits.scheme ? [link(iri, skos("inScheme"), habits.scheme)] : []),
    ...labels.flatMap((label) => labelStatements(iri, label, habits)),
    ...concept.definitions.map((definition) => text(iri, skos("definition"), definition)),
  ];
}

/** The properties by which a concept counts as one, and which it loses when it is merged or removed. */
const MEMBERSHIP = new Set([RDF_TYPE, skos("inScheme"), skos("topConceptOf"), skos("hasTopConcept")]);

const RELATED = skos("related");

export function amendConcepts(
  ontology: Vocabulary,
  source: Triple[],
  editor: ConceptEditor,
  related: Map<string, Set<string>>,
): Amendments {
  const habits = habitsOf(ontology);
  const added: Triple[] = [];
  const retracted: Triple[] = [];
  const gone = new Set<string>();
  const notes = resourcesOf(source.filter(({ predicate }) => DEFINITIONS.includes(predicate)));
  // A term's definitions are read from one property, so a new one must use the same.
  const definingProperty = (iri: string) =>
    DEFINITIONS.find((each) => notes.get(iri)?.value(each)) ?? skos("definition");
  const withdrawn = new Map<string, Omit<Label, "role">[]>();
  for (const { iri, labels, definitions } of ontology.terms) {
    const concept = editor.concepts.get(iri) as EditedConcept;
    if (concept.definitions !== definitions) {
      withdrawn.set(
        iri,
        definitions.filter((each) => !concept.definitions.includes(each)),
      );
      const [fresh, property] = [
        concept.definitions.filter((each) => !definitions.includes(each)),
        definingProperty(iri),
      ];
      added.push(...fresh.map((each) => text(iri, property, each)));
    }
    if (!isListed(concept, false)) gone.add(iri);
    if (concept.successor) added.push(...deprecation(iri, (editor.current(iri) as EditedConcept).iri));
    for (const label of labels) {
      if (label.statement && (gone.has(iri) || !concept.labels.includes(label))) retracted.push(label.statement);
    }
  }
  for (const concept of editor.standing) {
    if (concept.origin === "ontology") {
      const decided = concept.labels.filter((label) => concept.decided.has(label));
      added.push(...decided.flatMap((label) => labelStatements(concept.iri, label, habits)));
    } else if (concept.adopted) added.push(...introduction(concept, habits));
  }
  const stated = new Set<string>();
  for (const triple of source) {
    const { subject, predicate, object, literal, language } = triple;
    const isGone = gone.has(subject) || (!literal && gone.has(object));
    const isRelation =
      predicate === RELATED && subject !== object && (isGone || (related.has(subject) && related.has(object)));
    const isOutdated = isRelation
      ? !related.get(subject)?.has(object)
      : (isGone && MEMBERSHIP.has(predicate)) ||
        withdrawn
          .get(subject)
          ?.some((each) => each.text === object && each.language === language && DEFINITIONS.includes(predicate));
    if (isOutdated) retracted.push(triple);
    else if (isRelation) stated.add(`${subject} ${object}`).add(`${object} ${subject}`);
  }
  for (const [iri, others] of related) {
    for (const other of others) if (!stated.has(`${iri} ${other}`)) added.push(link(iri, RELATED, other));
  }
  return netOf({ added, retracted }, source);
}

/** A triple that is both retracted and added stays as it is, and one that the source has is no addition. */
function netOf({ added, retracted }: Amendments, source: Triple[]): Amendments {
  const wanted = new Set(added.map(formatTriple));
  const present = new Set(added.length ? source.map(formatTriple) : []);
  return {
    added: distinct(added).filter((triple) => !present.has(formatTriple(triple))),
    retracted: distinct(retracted).filter((triple) => !wanted.has(formatTriple(triple))),
  };
}

/** What keeps a term in the ontology when its last is-a statement goes, unless its own statements do. */
function declaration(term: Resource, style: TermStyle, classType: string): Triple[] {
  const types = term.all(RDF_TYPE);
  if (style === "class") return types.length ? [] : [link(term.iri, RDF_TYPE, classType)];
  if (style === "instance") return [link(term.iri, RDF_TYPE, types.some(isOwnType) ? skos("Concept") : INDIVIDUAL)];
  return types.length || term.value(skos("prefLabel")) ? [] : [link(term.iri, RDF_TYPE, skos("Concept"))];
}

export function amendEdges(
  ontology: Vocabulary,
  source: Triple[],
  given: TaxonomyEdge[],
  concepts: Concepts,
): Amendments {
  const [before, after] = [new Hierarchy(ontology.edges), new Hierarchy(given)];
  const stands = ({ child, parent, kind }: Required<Edge>) => {
    if (child === parent) return concepts.get(child)?.iri === child;
    const now = after.edge(child, parent);
    return now !== undefined && (now.origin === "ontology" || kind === "broader" || kind === now.kind);
  };
  const properties = new Set(ontology.edges.map(({ statement }) => statement.predicate));
  const { usesSkos } = habitsOf(ontology);
  const classType = source.some(({ object }) => object === owl("Class")) ? owl("Class") : rdfs("Class");
  const isNew = (iri: string) => concepts.get(iri)?.origin !== "ontology";
  const isSkos = (iri: string) => (isNew(iri) ? usesSkos : concepts.get(iri)?.style === "skos");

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
  const retracted = ontology.edges.filter((edge) => !stands(edge)).map(({ statement }) => statement);
  // A top concept that gets a parent is no longer at the top.
  const lowered = new Set(changed.map(({ child }) => child));
  const isTopClaim = ({ subject, predicate, object }: Triple) =>
    (predicate === skos("topConceptOf") && lowered.has(subject)) ||
    (predicate === skos("hasTopConcept") && lowered.has(object));
  const added = changed.flatMap(statementsOf);
  const loosened = new Set(retracted.flatMap(({ subject, object }) => [subject, object]));
  const isLeftAlone = ({ iri, style }: VocabularyTerm) =>
    loosened.has(iri) &&
    concepts.get(iri)?.iri === iri &&
    !after.edgesAround(iri).some(({ child, kind }) => (style === "instance" ? child === iri : kind !== "instance-of"));
  const taken = new Set(retracted.map(formatTriple));
  const remaining = resourcesOf(
    source.filter((triple) => loosened.has(triple.subject) && !taken.has(formatTriple(triple))),
  );
  for (const { iri, style } of ontology.terms.filter(isLeftAlone))
    added.push(...declaration(remaining.get(iri) ?? new Resource(iri), style, classType));
  return netOf({ added, retracted: [...retracted, ...source.filter(isTopClaim)] }, source);
}
