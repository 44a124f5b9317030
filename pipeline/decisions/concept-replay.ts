import { isMinted } from "../rdf/iris.js";
import { displayLabel } from "../taxonomy/vocabulary.js";
import { labelKey } from "../text/label-key.js";
import type { ConceptEditor, EditedConcept } from "./concept-edits.js";
import { conceptsOf, type Decision, type Reference } from "./decision.js";

/** Applies decisions, oldest first, to the concepts of the ontology and the tags. */
export function replayDecisions(editor: ConceptEditor, decisions: readonly Decision[]): void {
  // Newest first, since only the end of a chain of merges and renames may still be in a source.
  const revived = decisions.toReversed().flatMap((decision) => {
    const lost = outlivedBy(decision, editor);
    return lost ? [editor.add(lost, "tag")] : [];
  });
  for (const decision of decisions) apply(decision, editor);
  const successors = new Set([...editor.concepts.values()].map(({ successor }) => successor));
  const isUsed = (concept: EditedConcept) => concept.successor || concept.tags.length || successors.has(concept);
  for (const concept of revived) if (!isUsed(concept)) editor.concepts.delete(concept.iri);
}

/**
 * The concept that no source has any more, but that the decision keeps alive: people clean their catalogue, so that it
 * has only the new name of a renamed concept, or one side of a merge.
 */
function outlivedBy(decision: Decision, editor: ConceptEditor): Reference | undefined {
  if (decision.verdict !== "accept") return undefined;
  const isLost = (name: Reference) => !name.invented && !editor.find(name);
  const isLostTag = (name: Reference) => isLost(name) && isMinted(name.iri, editor.base);
  if (decision.type === "label" && decision.preferred && isLostTag(decision.concept)) {
    return editor.labelled(decision.label).some(({ origin }) => origin === "tag") ? decision.concept : undefined;
  }
  if (decision.type !== "same") return undefined;
  const { concept, into } = decision;
  if (isLost(into)) return isLostTag(into) && editor.find(concept) ? into : undefined;
  // An exported ontology that comes back has the merged concept's label on the survivor.
  const isAbsorbed = !editor.current(concept.iri) && editor.find(concept) === editor.find(into);
  return !concept.invented && (isLost(concept) || isAbsorbed) ? concept : undefined;
}

/** The concept that an accepted decision refers to, which is made if it was invented. */
function findOrInvent(name: Reference, editor: ConceptEditor): EditedConcept | undefined {
  const found = editor.find(name);
  if (!name.invented || editor.current(name.iri)) return found;
  const invented = editor.add(name, "decision");
  // A tag may have arrived with its label since, and the IRI must go on leading somewhere.
  invented.successor = found;
  return found ?? invented;
}

function apply(decision: Decision, editor: ConceptEditor): void {
  const accepted = decision.verdict === "accept";
  const parties = conceptsOf(decision).map((name) => (accepted ? findOrInvent(name, editor) : editor.find(name)));
  for (const party of parties) {
    if (!accepted || !party) continue;
    party.listed = true;
    party.adopted ||= decision.type === "is-a" || decision.type === "concept";
  }
  const [concept, other] = parties;
  if (!concept) return;
  if (decision.type === "concept" && !accepted) concept.listed = false;
  if (decision.type === "label" && accepted) editor.giveLabel(concept, decision.label, decision.preferred);
  if (decision.type === "label" && !accepted) editor.splitOff(concept, decision.label);
  if (decision.type === "same" && accepted && other && other !== concept) editor.merge(concept, other);
  if (decision.type === "same" && !accepted && other === concept) {
    const isOwnLabel = labelKey(decision.concept.label) === labelKey(displayLabel(concept.labels).text);
    editor.splitOff(concept, isOwnLabel ? decision.into.label : decision.concept.label);
  }
}
