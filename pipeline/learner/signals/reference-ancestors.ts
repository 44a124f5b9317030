import { groupBy, obtain } from "../../collections.js";
import type { ReferenceClass } from "../../taxonomy/references/classes.js";
import { termKey } from "../../text/term-key.js";
import { keepStrongest, stepsAbove } from "./family.js";
import type { LabelledConcept } from "./tagged-catalogue.js";

const MOST_STEPS = 12;
/** A nearer ancestor is the better parent. */
const STEP_DECAY = 0.95;

/** For each concept, the concepts that a reference puts above it. It stands for the classes with its IRI or a label of it. */
export function referenceAncestors(
  concepts: LabelledConcept[],
  classes: ReferenceClass[],
): (child: number) => Map<number, number> {
  const parentsOf = new Map(classes.map(({ iri, parents }) => [iri, parents]));
  const keyed = classes.flatMap(({ iri, labels }) => labels.map((label) => ({ iri, key: termKey(label) })));
  const byKey = groupBy(keyed, ({ key }) => key);
  const conceptsOf = new Map<string, number[]>();
  const classesOf = concepts.map(({ iri, labels }, concept) => {
    const labelled = labels.flatMap((label) => byKey.get(termKey(label)) ?? []).map((match) => match.iri);
    const own = new Set([iri, ...labelled]);
    for (const match of own) obtain(conceptsOf, match, () => []).push(concept);
    return own;
  });
  return (child) => {
    const ancestors = new Map<number, number>();
    for (const start of classesOf[child]) {
      for (const [iri, steps] of stepsAbove(start, (node) => parentsOf.get(node) ?? [], MOST_STEPS)) {
        if (steps === 0) continue;
        for (const concept of conceptsOf.get(iri) ?? []) keepStrongest(ancestors, concept, STEP_DECAY ** (steps - 1));
      }
    }
    return ancestors;
  };
}
