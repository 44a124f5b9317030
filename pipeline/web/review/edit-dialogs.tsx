import type { Edit } from "../../actions/edits.js";
import type { TaxonomyEntry } from "../../actions/taxonomy.js";
import { unique } from "../../collections.js";
import type { IsAKind } from "../../decisions/decision.js";
import { ConceptPicker } from "../parts/concept-picker.js";
import { ask } from "../parts/dialog.js";
import { ChoiceField, KINDS, KindField, TextField } from "../parts/fields.js";
import { counted } from "../parts/format.js";
import { edit } from "../shell/decisions.js";
import { adjust } from "../shell/route.js";
import type { ConceptTree, DrawnEdge } from "./concept-tree.js";
import { kindOf, moves } from "./edits.js";
import { unmark } from "./marking.js";

/** One concept, or several that are selected together. */
export interface Chosen {
  tree: ConceptTree;
  iris: string[];
}

const nameOf = ({ tree, iris }: Chosen): string =>
  iris.length === 1 ? `“${tree.get(iris[0])?.label}”` : counted(iris.length, "concept");

/** Moves concepts. A move under one of their own descendants turns a branch over, so that is asked about first. */
export async function move({ tree, iris }: Chosen, parent?: string, kind?: IsAKind): Promise<void> {
  const edits = moves(tree, iris, parent, kind);
  const above = tree.hierarchy.ancestors(parent ?? "");
  const outranked = iris.findLast(
    (iri) => above.has(iri) && !iris.some((other) => tree.hierarchy.ancestors(iri).has(other)),
  );
  if (parent && outranked) {
    const [low, high] = [parent, outranked].map((iri) => nameOf({ tree, iris: [iri] }));
    const rise: Edit = { edit: "move", concept: parent, parent: tree.hierarchy.parents(outranked)[0] };
    return ask({
      title: "Turn this branch over?",
      action: "Turn it over",
      body: `${low} is under ${high} now. It would take the place of ${high}, which would go under it with the rest of its branch.`,
      submit: () => edit(rise, ...edits).then(unmark),
    });
  }
  const heading: Edit[] = parent && !tree.get(parent) ? [{ edit: "add", label: parent }] : [];
  await edit(...heading, ...edits);
  unmark();
}

export function askToMove(chosen: Chosen): void {
  const { tree, iris } = chosen;
  const relation =
    iris.length === 1 ? (
      <KindField initial={kindOf(tree.hierarchy.edgesAbove(iris[0])[0])} />
    ) : (
      <ChoiceField label="Relation" name="kind" choices={[["", "Each keeps its own"], ...KINDS]} />
    );
  ask({
    title: `Move ${nameOf(chosen)}`,
    action: "Move",
    body: [<ConceptPicker label="Parent" name="parent" placeholder="None: at the top" canCreate />, relation],
    submit({ parent, kind }) {
      const others = iris.filter((iri) => iri !== parent || iris.length === 1);
      return move({ tree, iris: others }, parent || undefined, (kind as IsAKind) || undefined);
    },
  });
}

export function askToMerge(chosen: Chosen): void {
  const { tree, iris } = chosen;
  const mostUsed = iris.length > 1 ? tree.concepts.find(({ iri }) => iris.includes(iri)) : undefined;
  ask({
    title: `Merge ${nameOf(chosen)}`,
    action: "Merge",
    body: [
      <ConceptPicker label="Into" name="into" initial={mostUsed} required />,
      "That concept gets the spellings, the APIs and the narrower concepts.",
    ],
    async submit({ into }) {
      const others = iris.filter((iri) => iri !== into || iris.length === 1);
      await edit(...others.map((concept) => ({ edit: "merge", concept, into }) as const));
      unmark();
      adjust({ concept: into });
    },
  });
}

export const askToDrop = (chosen: Chosen): void =>
  ask({
    title: `Drop ${nameOf(chosen)}?`,
    action: "Drop",
    body: "No API is tagged with a dropped concept, and what was under it goes up to its parent. You can undo this.",
    submit: () => edit(...chosen.iris.map((concept) => ({ edit: "drop", concept }) as const)).then(unmark),
  });

export function askToAccept(guesses: DrawnEdge[]): void {
  const groupings = guesses.filter(({ kind }) => kind === "grouped").length;
  ask({
    title: `Accept ${counted(guesses.length, "place")}?`,
    action: "Accept",
    body: [
      "Each concept stays where it is, as your decision. ",
      groupings > 0 && `For ${counted(groupings, "grouping")}, you also say that the concept is narrower. `,
      "One undo takes all of it back.",
    ]
      .filter(Boolean)
      .join(""),
    submit: () =>
      edit(...unique(guesses.map(({ child }) => child)).map((concept) => ({ edit: "accept", concept }) as const)).then(
        unmark,
      ),
  });
}

/** Adds a concept under `parent`, or at the top. */
export const askToAdd = (parent?: TaxonomyEntry): void =>
  ask({
    title: parent ? `Add under “${parent.label}”` : "Add a concept",
    action: "Add",
    body: [<TextField label="Label" name="label" required />, parent && <KindField initial="kind-of" />],
    async submit({ label, kind }) {
      await edit({ edit: "add", label, parent: parent?.iri, kind: kind as IsAKind });
      adjust({ concept: label.trim() });
    },
  });

export const askToRename = ({ iri, label }: TaxonomyEntry): void =>
  ask({
    title: `Rename “${label}”`,
    action: "Rename",
    body: [<TextField label="Label" name="label" initial={label} required />, "The concept keeps its IRI."],
    submit: (values) => edit({ edit: "rename", concept: iri, label: values.label }),
  });
