import type { Edit } from "../../actions/edits.js";
import type { IsAKind } from "../../decisions/decision.js";
import { type ConceptTree, type DrawnEdge, isGuess } from "./concept-tree.js";

/** A person who places a concept says at least that it is narrower. */
export const kindOf = (edge?: DrawnEdge): IsAKind => (!edge || edge.kind === "grouped" ? "broader" : edge.kind);

/** The unreviewed edges and groupings that give these concepts their places. */
export const guessesAbove = (tree: ConceptTree, iris: Iterable<string>): DrawnEdge[] =>
  [...iris].flatMap((iri) => tree.hierarchy.edgesAbove(iri).filter(isGuess));

/** A concept that is selected with one above it follows that one. Each keeps its kind of edge, unless one is given. */
export function moves(tree: ConceptTree, iris: string[], parent?: string, kind?: IsAKind): Edit[] {
  const chosen = new Set(iris);
  const follows = (iri: string) => [...tree.hierarchy.ancestors(iri)].some((above) => chosen.has(above));
  return iris.filter((iri) => !follows(iri)).map((concept) => ({ edit: "move", concept, parent, kind }));
}
