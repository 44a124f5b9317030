import type { z } from "zod";
import type { IsAKind, Ruling } from "../decisions/decision.js";
import { EDIT } from "../decisions/schema.js";
import { TagloomError } from "../errors.js";
import { apiLabel } from "../graphs/apis.js";
import type { TreeEdge } from "../graphs/tree.js";
import { checked } from "../ranges.js";
import type { Project } from "../store/project.js";
import type { Concept } from "../taxonomy/concepts.js";
import { labelKey } from "../text/label-key.js";
import { atPlaces, type Batch, type DecideOptions, type DecideReport, inBatch } from "./batch.js";

/** A change to the taxonomy. Unlike a ruling, it refuses a name that should be known and is not. */
export type Edit = z.infer<typeof EDIT>;

const isAKind = ({ kind }: Pick<TreeEdge, "kind">): IsAKind => (kind === "grouped" ? "broader" : kind);

/** The rulings that give a concept these parents and no others. It keeps the kind of its edge. */
export function placing({ shown, replay }: Batch, child: string, parents: string[], kind?: IsAKind): Ruling[] {
  const edges = [...replay.ledger.hierarchy.edgesAbove(child), ...shown.edgesAbove(child)];
  if (parents.length === 0) {
    const former = new Set(edges.flatMap(({ parent }) => replay.editor.current(parent)?.iri ?? parent));
    return [...former].map((parent) => ({ type: "is-a", verdict: "reject", child, parent, move: true }));
  }
  return parents.map((parent, at) => {
    const edge = edges.find((other) => other.parent === parent) ?? edges[0];
    return {
      type: "is-a",
      verdict: "accept",
      child,
      parent,
      kind: kind ?? (edge && isAKind(edge)),
      move: at === 0 || undefined,
    };
  });
}

/** Confirms the guesses among the edges above a concept and, with `branch`, those under it. */
function confirmations({ shown, replay, options }: Batch, concept: string, branch?: boolean): Ruling[] {
  const below = branch ? [concept, ...shown.descendants(concept)].flatMap((iri) => shown.edgesBelow(iri)) : [];
  return [...shown.edgesAbove(concept), ...below].flatMap((edge): Ruling[] => {
    const { child, parent } = edge;
    const origin = replay.ledger.hierarchy.edge(child, parent)?.origin;
    const isGuess = !origin || (origin === "agent" && options.agent === undefined);
    return isGuess ? [{ type: "is-a", verdict: "accept", child, parent, kind: isAKind(edge) }] : [];
  });
}

function requireSpelling({ label, altLabels }: Concept, text: string): void {
  const labels = [label, ...altLabels];
  if (labels.some((spelling) => labelKey(spelling) === labelKey(text))) return;
  throw new TagloomError("not-found", `"${text}" is not a spelling of "${label}": ${labels.join(", ")}.`);
}

function requireTagged({ names, replay }: Batch, name: string, { iri, label, tags }: Concept): void {
  const api = names.api(name);
  const { removed, verdicts = [] } = replay.tags.get(api.iri) ?? {};
  const isGiven = [...verdicts].some(
    ([ruled, { verdict }]) => verdict === "accept" && replay.editor.current(ruled)?.iri === iri,
  );
  if (isGiven || api.tags.some((tag) => tags.includes(tag) && !removed?.has(tag))) return;
  throw new TagloomError("not-found", `"${apiLabel(api)}" is not tagged "${label}".`);
}

function addition({ label, parent, kind, passage }: Extract<Edit, { edit: "add" }>, { names, replay }: Batch): Ruling {
  const existing = names.find(label) ?? names.find(names.respelt(label)?.iri ?? label);
  const { editor } = replay;
  // Beside an ontology, a tag of the catalogue is not yet one of its concepts.
  const isOutside = existing?.origin === "tag" && !editor.current(existing.iri)?.adopted;
  if (existing && !(isOutside && editor.standing.some(({ origin }) => origin === "ontology")))
    throw new TagloomError("usage", `"${existing.label}" is a concept already.`);
  const concept = existing?.iri ?? label;
  if (parent === undefined) return { type: "concept", verdict: "accept", concept, passage };
  return { type: "is-a", verdict: "accept", child: concept, parent: names.require(parent).iri, kind, passage };
}

function rulingsOf(change: Edit, batch: Batch): Ruling[] {
  if (change.edit === "add") return [addition(change, batch)];
  if (change.edit === "tag") return [{ type: "tag", verdict: "accept", api: change.api, concept: change.concept }];
  const iriOf = (name: string) => batch.names.require(name).iri;
  const found = batch.names.require(change.concept);
  const concept = found.iri;
  switch (change.edit) {
    case "accept":
      return confirmations(batch, concept, change.branch);
    case "move":
      return placing(batch, concept, change.parent === undefined ? [] : [iriOf(change.parent)], change.kind);
    case "merge":
      return [{ type: "same", verdict: "accept", concept, into: iriOf(change.into) }];
    case "drop":
      return [{ type: "concept", verdict: "reject", concept }];
    case "rename":
      return [{ type: "label", verdict: "accept", concept, label: change.label, preferred: true }];
    case "label": {
      const { label, language, preferred } = change;
      return [{ type: "label", verdict: "accept", concept, label, language, preferred }];
    }
    case "unlabel":
      requireSpelling(found, change.label);
      return [{ type: "label", verdict: "reject", concept, label: change.label, language: change.language }];
    case "split":
      requireSpelling(found, change.label);
      return [{ type: "label", verdict: "reject", concept, label: change.label }];
    case "define": {
      const text = change.text || undefined;
      return [{ type: "definition", verdict: text ? "accept" : "reject", concept, text, language: change.language }];
    }
    case "relate":
    case "unrelate":
      return [
        {
          type: "related",
          verdict: change.edit === "relate" ? "accept" : "reject",
          concept,
          other: iriOf(change.other),
        },
      ];
    case "untag":
      requireTagged(batch, change.api, found);
      return [{ type: "tag", verdict: "reject", api: change.api, concept }];
  }
}

/** Records one edit, or many as one batch, all or none. Each edit sees what those before it did. */
export async function edit(
  project: Project,
  edits: Edit | readonly Edit[],
  options: DecideOptions = {},
): Promise<DecideReport> {
  const all = [edits].flat() as Edit[];
  return inBatch(project, options, (batch) =>
    atPlaces(all, options.places, (wanted) => {
      const change = checked(EDIT, wanted);
      const rulings = rulingsOf(change, batch);
      if (change.edit === "move" && all.length === 1 && rulings.length === 0) {
        throw new TagloomError("usage", `"${batch.names.require(change.concept).label}" is at the top already.`);
      }
      for (const ruling of rulings) batch.add(ruling, { create: change.edit === "add" || undefined });
      if (change.edit === "split" && !batch.names.find(change.label)) {
        throw new TagloomError(
          "usage",
          `No API is tagged "${change.label}", so there is nothing to split. Take the label off instead.`,
        );
      }
    }),
  );
}
