import type { ConceptEditor } from "../../decisions/concept-edits.js";
import { type EditedConcept, type EditedLabel, isListed } from "../../decisions/edited-concept.js";
import { shortHash } from "../../rdf/iris.js";
import type { Triple } from "../../rdf/triple.js";
import { dct, owl, RDF_TYPE, rdfs, skos, skosxl, xsd } from "../../rdf/vocabulary.js";
import { DEFINITIONS, displayLabel, type Label, type VocabularyTerm } from "../vocabulary.js";
import { type AmendedOntology, type Amendments, link, netOf } from "./amendments.js";
import type { OntologyHabits } from "./habits.js";

const LABEL_TERMS = { preferred: "prefLabel", alternative: "altLabel", hidden: "hiddenLabel" };
const text = (subject: string, predicate: string, { text: object, language }: Omit<Label, "role">): Triple => ({
  subject,
  predicate,
  object,
  language,
  literal: true,
});

export const skosLabel = (iri: string, label: Label): Triple => text(iri, skos(LABEL_TERMS[label.role]), label);

export const deprecation = (iri: string, successor: string): Triple[] => [
  { subject: iri, predicate: owl("deprecated"), object: "true", literal: true, datatype: xsd("boolean") },
  link(iri, dct("isReplacedBy"), successor),
];

function labelStatements(iri: string, label: Label, { labelling }: OntologyHabits): Triple[] {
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

function introduction(concept: EditedConcept, habits: OntologyHabits): Triple[] {
  const { iri } = concept;
  const shown: EditedLabel = displayLabel(concept.labels);
  // The catalogue's tag must still find a renamed concept when the ontology is imported again.
  const isNeeded = (label: EditedLabel) => label.decided || (shown.decided && concept.tags.includes(label.text));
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

/** `stated` are the ontology's triples about the term. */
function amendTerm(term: VocabularyTerm, concept: EditedConcept, stated: Triple[], habits: OntologyHabits): Amendments {
  const isGone = !isListed(concept, false);
  const withdrawn = term.definitions.filter((each) => !concept.definitions.includes(each));
  const notes = stated.filter(({ subject, predicate }) => subject === term.iri && DEFINITIONS.includes(predicate));
  // A term's definitions are read from one property, so a new one must use the same.
  const defining = DEFINITIONS.find((each) => notes.some(({ predicate }) => predicate === each)) ?? skos("definition");
  const added = [
    ...concept.labels.flatMap((label) => (label.decided ? labelStatements(term.iri, label, habits) : [])),
    ...concept.definitions.flatMap((each) => (term.definitions.includes(each) ? [] : text(term.iri, defining, each))),
  ];
  const retracted = [
    ...term.labels.flatMap((label) => (isGone || !concept.labels.includes(label) ? (label.statement ?? []) : [])),
    ...notes.filter(({ object, language }) =>
      withdrawn.some((each) => each.text === object && each.language === language),
    ),
    ...stated.filter(({ predicate }) => isGone && MEMBERSHIP.has(predicate)),
  ];
  return { added: isGone ? [] : added, retracted };
}

function amendRelations(
  { terms }: AmendedOntology,
  editor: ConceptEditor,
  related: Map<string, Set<string>>,
): Amendments {
  const stated = terms
    .filter((term) => term.related.length > 0)
    .flatMap(({ iri, related: others }) => others.map((other) => link(iri, RELATED, other)))
    .filter(({ subject, object }) => subject !== object && editor.current(object));
  const retracted = stated.filter(({ subject, object }) => !related.get(subject)?.has(object));
  // The ontology need not say it both ways.
  const known = new Set(stated.flatMap(({ subject, object }) => [`${subject} ${object}`, `${object} ${subject}`]));
  const added = [...related].flatMap(([iri, others]) =>
    [...others].flatMap((other) => (known.has(`${iri} ${other}`) ? [] : link(iri, RELATED, other))),
  );
  return { added, retracted };
}

export function amendConcepts(
  ontology: AmendedOntology,
  editor: ConceptEditor,
  related: Map<string, Set<string>>,
): Amendments {
  const conceptOf = ({ iri }: VocabularyTerm) => editor.concepts.get(iri) as EditedConcept;
  const changed = ontology.terms.filter((term) => {
    const concept = conceptOf(term);
    return concept.labels !== term.labels || concept.definitions !== term.definitions || !isListed(concept, false);
  });
  const about = new Map(changed.map(({ iri }): [string, Triple[]] => [iri, []]));
  for (const triple of ontology.statementsAbout(new Set(about.keys()))) {
    about.get(triple.subject)?.push(triple);
    if (!triple.literal) about.get(triple.object)?.push(triple);
  }
  const parts = changed.map((term) => amendTerm(term, conceptOf(term), about.get(term.iri) ?? [], ontology.habits));
  parts.push(amendRelations(ontology, editor, related));
  const added = [
    ...changed.flatMap((term) =>
      conceptOf(term).successor ? deprecation(term.iri, editor.current(term.iri)?.iri ?? "") : [],
    ),
    ...parts.flatMap((part) => part.added),
    ...editor.standing
      .filter(({ origin, adopted }) => adopted && origin !== "ontology")
      .flatMap((concept) => introduction(concept, ontology.habits)),
  ];
  return netOf({ added, retracted: parts.flatMap((part) => part.retracted) }, ontology);
}
