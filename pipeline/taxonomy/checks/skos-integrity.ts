import { groupBy, obtain, unique } from "../../collections.js";
import type { Triple } from "../../rdf/triple.js";
import { RDF_TYPE, skos, skosxl } from "../../rdf/vocabulary.js";
import { type Edge, Hierarchy } from "../hierarchy.js";
import type { Fault, Namer } from "./fault.js";

// Each with the properties that SKOS makes its sub-properties.
const BROADER = ["broader", "broaderTransitive", "broadMatch"].map(skos);
const NARROWER = ["narrower", "narrowerTransitive", "narrowMatch"].map(skos);
export const RELATED: string[] = ["related", "relatedMatch"].map(skos);
const BETWEEN_CONCEPTS = [
  ...BROADER,
  ...NARROWER,
  ...RELATED,
  ...["semanticRelation", "mappingRelation", "closeMatch", "exactMatch"].map(skos),
];
const LABEL_ROLES = ["prefLabel", "altLabel", "hiddenLabel"];

const [CONCEPT, SCHEME, COLLECTION, LABEL] = ["a concept", "a concept scheme", "a collection", "a SKOS-XL label"];
const CLASSES = new Map([
  [skos("Concept"), CONCEPT],
  [skos("ConceptScheme"), SCHEME],
  [skos("Collection"), COLLECTION],
  [skos("OrderedCollection"), COLLECTION],
  [skosxl("Label"), LABEL],
]);
/** What a property's domain and range make of its subject and object. */
const ENDS = new Map<string, (string | undefined)[]>([
  ...BETWEEN_CONCEPTS.map((property): [string, string[]] => [property, [CONCEPT, CONCEPT]]),
  ...LABEL_ROLES.map((role): [string, (string | undefined)[]] => [skosxl(role), [undefined, LABEL]]),
  [skos("inScheme"), [undefined, SCHEME]],
  [skos("hasTopConcept"), [SCHEME, CONCEPT]],
  [skos("topConceptOf"), [CONCEPT, SCHEME]],
  [skos("member"), [COLLECTION]],
  [skos("memberList"), [COLLECTION]],
  [skosxl("literalForm"), [LABEL]],
]);

type Select = (...predicates: string[]) => Triple[];

/** Breaches of the integrity conditions in the SKOS Reference, by their numbers there. Entailed statements count. */
export function integrityFaults(triples: Triple[], name: Namer): Fault[] {
  const byPredicate = groupBy(triples, ({ predicate }) => predicate);
  const select: Select = (...predicates) => predicates.flatMap((predicate) => byPredicate.get(predicate) ?? []);
  return [disjointClasses, labelForms, labelRoles, relatedAndBroader, conflictingMatches].flatMap((check) =>
    check(select, name),
  );
}

function disjointClasses(select: Select, name: Namer): Fault[] {
  const classes = new Map<string, Set<string>>();
  const classify = (node: string, kind?: string) => kind && obtain(classes, node, () => new Set()).add(kind);
  for (const { subject, object } of select(RDF_TYPE)) classify(subject, CLASSES.get(object));
  for (const { subject, predicate, object, literal } of select(...ENDS.keys())) {
    classify(subject, ENDS.get(predicate)?.[0]);
    if (!literal) classify(object, ENDS.get(predicate)?.[1]);
  }
  return [...classes]
    .filter(([, kinds]) => kinds.size > 1)
    .map(([node, kinds]) => {
      const condition = kinds.has(LABEL) ? "S48" : kinds.has(COLLECTION) ? "S37" : "S9";
      const message = `${name(node)} is used as ${[...kinds].sort().join(" and as ")} (${condition}).`;
      return { rule: "disjoint-classes", message, resources: [node] };
    });
}

function labelForms(select: Select, name: Namer): Fault[] {
  const fault = (node: string, problem: string): Fault => ({
    rule: "label-form",
    message: `${name(node)} ${problem}.`,
    resources: [node],
  });
  const forms = groupBy(select(skosxl("literalForm")), ({ subject }) => subject);
  const notText = select(...LABEL_ROLES.map(skos)).filter(({ literal }) => !literal);
  return [
    ...notText.map(({ subject, object }) => fault(subject, `has the resource ${object} as a label, not a text (S12)`)),
    ...[...forms].flatMap(([label, own]) => {
      const texts = unique(own.map(quoted));
      return texts.length > 1 ? fault(label, `has more than one literal form: ${texts.join(", ")} (S52)`) : [];
    }),
  ];
}

function labelRoles(select: Select, name: Namer): Fault[] {
  const forms = groupBy(select(skosxl("literalForm")), ({ subject }) => subject);
  // A SKOS-XL label entails the plain one.
  const labels = LABEL_ROLES.flatMap((role) => [
    ...select(skos(role)).map((form) => ({ subject: form.subject, role, form })),
    ...select(skosxl(role)).flatMap(
      ({ subject, object }) => forms.get(object)?.map((form) => ({ subject, role, form })) ?? [],
    ),
  ]).filter(({ form }) => form.literal);
  const faults: Fault[] = [];
  for (const [subject, own] of groupBy(labels, (label) => label.subject)) {
    for (const [text, same] of groupBy(own, ({ form }) => quoted(form))) {
      const roles = unique(same.map(({ role }) => role));
      const message = `${name(subject)} has ${text} as its ${roles.join(" and its ")} (S13).`;
      if (roles.length > 1) faults.push({ rule: "label-in-two-roles", message, resources: [subject] });
    }
    const preferred = own.filter(({ role }) => role === "prefLabel").map(({ form }) => form);
    for (const sameLanguage of groupBy(preferred, ({ language }) => language?.toLowerCase()).values()) {
      const texts = unique(sameLanguage.map(quoted));
      const message = `${name(subject)} has several preferred labels in one language: ${texts.join(", ")} (S14).`;
      if (texts.length > 1) faults.push({ rule: "several-preferred-labels", message, resources: [subject] });
    }
  }
  return faults;
}

function relatedAndBroader(select: Select, name: Namer): Fault[] {
  const hierarchy = new Hierarchy([...select(...BROADER).map(upward), ...select(...NARROWER).map(downward)]);
  const related = select(...RELATED).flatMap((triple) => [upward(triple), downward(triple)]);
  return [...groupBy(related, ({ child }) => child)].flatMap(([child, own]) => {
    const ancestors = hierarchy.ancestors(child);
    return unique(own.map(({ parent }) => parent))
      .filter((parent) => ancestors.has(parent))
      .map(
        (parent): Fault => ({
          rule: "related-and-broader",
          message: `${name(child)} is both under and related to ${name(parent)} (S27).`,
          resources: [child, parent],
        }),
      );
  });
}

function conflictingMatches(select: Select, name: Namer): Fault[] {
  // skos:exactMatch is symmetric and transitive.
  const exact = new Hierarchy(select(skos("exactMatch")).flatMap((triple) => [upward(triple), downward(triple)]));
  return ["broadMatch", "narrowMatch", "relatedMatch"].flatMap((property) =>
    select(skos(property))
      .filter(({ subject, object }) => exact.implies(subject, object))
      .map(
        ({ subject, object }): Fault => ({
          rule: "conflicting-matches",
          message: `${name(subject)} has ${name(object)} as its exactMatch and its ${property} (S46).`,
          resources: [subject, object],
        }),
      ),
  );
}

const upward = ({ subject, object }: Triple): Edge => ({ child: subject, parent: object });
const downward = ({ subject, object }: Triple): Edge => ({ child: object, parent: subject });
const quoted = ({ object, language }: Triple): string =>
  JSON.stringify(object) + (language ? `@${language.toLowerCase()}` : "");
