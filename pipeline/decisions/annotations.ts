import { displayLabel, type Label, sameLanguage } from "../taxonomy/vocabulary.js";
import type { DecisionOf } from "./decision.js";
import type { EditedConcept } from "./edited-concept.js";

/** Whether a label is in another language than the concept's name. Such a label takes no tag and merges nothing. */
export const isTranslation = ({ labels }: EditedConcept, language?: string): boolean =>
  language !== undefined && !sameLanguage(language, displayLabel(labels).language);

export function translate(
  concept: EditedConcept,
  { verdict, label: text, language, preferred }: DecisionOf<"label">,
): void {
  const isReplaced = (label: Label) =>
    sameLanguage(label.language, language) && (label.text === text || (preferred && label.role === "preferred"));
  concept.labels = concept.labels.filter((label) => !isReplaced(label));
  if (verdict === "reject") return;
  concept.labels = [
    ...concept.labels,
    { text, language, role: preferred ? "preferred" : "alternative", decided: true },
  ];
}

/** A concept has one definition in each language. One with no language is taken to be in that of the concept's name. */
export function define(concept: EditedConcept, { verdict, text, language }: DecisionOf<"definition">): void {
  const own = displayLabel(concept.labels).language;
  const others = concept.definitions.filter((other) => !sameLanguage(other.language ?? own, language ?? own));
  const definition = verdict === "accept" && text ? [{ text, language: language ?? own }] : [];
  concept.definitions = isTranslation(concept, language) ? [...others, ...definition] : [...definition, ...others];
}
