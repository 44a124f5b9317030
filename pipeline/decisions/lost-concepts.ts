import { isMinted } from "../rdf/iris.js";
import type { ConceptEditor } from "./concept-edits.js";
import { conceptsOf, type Decision, type Reference } from "./decision.js";
import type { EditedConcept } from "./edited-concept.js";

/**
 * The concept that no source has any more, but that the decision keeps alive: people clean their catalogue, so that it
 * has only the new name of a renamed concept, or one side of a merge.
 */
function outlivedBy(decision: Decision, editor: ConceptEditor): Reference | undefined {
  if (decision.verdict !== "accept") return undefined;
  const isLost = (name: Reference) => !name.invented && !editor.find(name);
  const isLostTag = (name: Reference) => isLost(name) && isMinted(name.iri, editor.base);
  if (decision.type === "label" && decision.preferred && isLostTag(decision.concept)) {
    return editor.speltLike(decision.label).some(({ origin }) => origin === "tag") ? decision.concept : undefined;
  }
  if (decision.type !== "same") return undefined;
  const { concept, into } = decision;
  if (isLost(into)) return isLostTag(into) && editor.find(concept) ? into : undefined;
  return isLost(concept) ? concept : undefined;
}

/** Adds the concepts that only the log keeps alive. */
export function reviveOutlived(decisions: readonly Decision[], editor: ConceptEditor): EditedConcept[] {
  // Newest first, since only the end of a chain of merges and renames may still be in a source.
  return decisions.toReversed().flatMap((decision) => {
    const lost = outlivedBy(decision, editor);
    return lost ? [editor.add(lost, "tag")] : [];
  });
}

/**
 * Adds a stand-in for each concept that a source has merged into another since, as an exported ontology that comes
 * back has. What was decided about the one must not be done to the other, which the result gives for each.
 */
export function reviveAbsorbed(decisions: readonly Decision[], editor: ConceptEditor): Map<EditedConcept, string> {
  const absorbed = new Map<EditedConcept, string>();
  for (const decision of decisions) {
    for (const name of conceptsOf(decision)) {
      if (editor.concepts.has(name.iri)) continue;
      const isMerged = decision.type === "same" && decision.verdict === "accept" && name === decision.concept;
      const heir = editor.current(name.iri) ?? (isMerged && !name.invented ? editor.find(name) : undefined);
      if (!heir || (!editor.current(name.iri) && isMerged && heir !== editor.find(decision.into))) continue;
      absorbed.set(editor.addStandIn(name), heir.iri);
    }
  }
  return absorbed;
}
