import type { IsAKind, Passage, Ruling } from "../decisions/decision.js";
import { TagloomError } from "../errors.js";
import { readTaggedApis, requireApi } from "../graphs/apis.js";
import { readConcepts } from "../graphs/concepts.js";
import { readTree } from "../graphs/tree.js";
import type { Graphs } from "../store/graphs.js";
import type { Project } from "../store/project.js";
import type { Concepts } from "../taxonomy/concepts.js";
import { labelKey } from "../text/label-key.js";
import { type DecideOptions, type DecideReport, decideIn } from "./decide.js";

/** A change to the taxonomy. Unlike a ruling, it refuses a name that should be known and is not. */
export type Edit =
  | { edit: "add"; label: string; parent?: string; kind?: IsAKind; passage?: Passage }
  | { edit: "rename"; concept: string; label: string }
  /** With no parent, the concept moves to the top. */
  | { edit: "move"; concept: string; parent?: string; kind?: IsAKind }
  | { edit: "merge"; concept: string; into: string }
  | { edit: "split"; concept: string; label: string }
  | { edit: "drop"; concept: string }
  | { edit: "tag" | "untag"; api: string; concept: string };

function addition({ label, parent, kind, passage }: Extract<Edit, { edit: "add" }>, concepts: Concepts): Ruling {
  const [existing] = concepts.matching(label);
  if (existing) throw new TagloomError("usage", `"${label}" is a concept already: ${existing.iri}`);
  if (parent === undefined) return { type: "concept", verdict: "accept", concept: label, passage };
  return { type: "is-a", verdict: "accept", child: label, parent: concepts.require(parent).iri, kind, passage };
}

async function rulingsOf(change: Edit, graphs: Graphs): Promise<Ruling[]> {
  const concepts = await readConcepts(graphs);
  if (change.edit === "add") return [addition(change, concepts)];
  if (change.edit === "tag") return [{ type: "tag", verdict: "accept", api: change.api, concept: change.concept }];
  const { iri: concept, label, altLabels } = concepts.require(change.concept);
  switch (change.edit) {
    case "rename":
      return [{ type: "label", verdict: "accept", concept, label: change.label.trim(), preferred: true }];
    case "merge":
      return [{ type: "same", verdict: "accept", concept, into: concepts.require(change.into).iri }];
    case "drop":
      return [{ type: "concept", verdict: "reject", concept }];
    case "split":
      if (![label, ...altLabels].some((spelling) => labelKey(spelling) === labelKey(change.label))) {
        throw new TagloomError(
          "not-found",
          `"${change.label}" is not a spelling of "${label}": ${[label, ...altLabels].join(", ")}.`,
        );
      }
      return [{ type: "label", verdict: "reject", concept, label: change.label }];
    case "untag": {
      const api = requireApi(await readTaggedApis(graphs), change.api);
      if (!api.concepts.includes(concept))
        throw new TagloomError("not-found", `"${change.api}" is not tagged "${label}".`);
      return [{ type: "tag", verdict: "reject", api: api.iri, concept }];
    }
    case "move": {
      if (change.parent !== undefined) {
        const parent = concepts.require(change.parent).iri;
        return [{ type: "is-a", verdict: "accept", child: concept, parent, kind: change.kind, move: true }];
      }
      const parents = (await readTree(graphs)).parents(concept);
      if (parents.length === 0) throw new TagloomError("usage", `"${label}" is at the top already.`);
      return parents.map((parent) => ({ type: "is-a", verdict: "reject", child: concept, parent, move: true }));
    }
  }
}

/** Adds, renames, moves, merges, splits or drops a concept, or tags or untags an API. It is recorded as a decision. */
export function edit(project: Project, change: Edit, options?: DecideOptions): Promise<DecideReport> {
  return project.change(async (draft) => {
    const report = await decideIn(draft, await rulingsOf(change, draft.graphs), options);
    if (change.edit === "split" && report.created.length === 0) {
      const remedy = "To take the label off, reject it with --kind label.";
      throw new TagloomError("usage", `No API is tagged "${change.label}", so there is nothing to split. ${remedy}`);
    }
    return report;
  });
}
