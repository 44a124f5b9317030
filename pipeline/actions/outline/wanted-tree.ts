import { TagloomError } from "../../errors.js";
import { Hierarchy } from "../../taxonomy/hierarchy.js";
import { atPlaces, type Batch } from "../batch.js";
import { placing } from "../edits.js";

/** A move can make a machine edge elsewhere give way, or come back, which the next pass puts right. */
const MOST_PASSES = 5;

/** By concept, its parents. They may have been merged or dropped by the batch. */
export type WantedTree = Map<string, string[]>;

/** A merged parent gives way to its successor, and a dropped one to its own parents. */
function standingParents(concept: string, wanted: WantedTree, { replay }: Batch): string[] {
  const [found, above] = [new Set<string>(), new Set(wanted.get(concept))];
  for (const iri of above) {
    const now = replay.editor.current(iri);
    if (now?.dropped || now?.iri === concept) for (const next of wanted.get(iri) ?? []) above.add(next);
    else found.add(now?.iri ?? iri);
  }
  return [...found];
}

/** Moves whatever is not where it is wanted. `places` has the line of each concept that the outline lists. */
export async function reachTree(wanted: WantedTree, places: Map<string, string>, batch: Batch): Promise<void> {
  const stands = (iri: string) => batch.names.find(iri)?.iri === iri;
  const goal = [...wanted.keys()].filter(stands).map((iri) => ({ iri, parents: standingParents(iri, wanted, batch) }));
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    await batch.save();
    const { shown } = batch;
    const misplaced = goal.filter(
      ({ iri, parents }) =>
        shown.edgesAbove(iri).length !== parents.length || parents.some((up) => !shown.edge(iri, up)),
    );
    if (misplaced.length === 0) return;
    const moving = new Set(misplaced.map(({ iri }) => iri));
    const result = new Hierarchy<{ child: string; parent: string }>(
      shown.edges.filter(({ child }) => !moving.has(child)),
    );
    const lines = misplaced.map(({ iri }) => places.get(iri) ?? "");
    atPlaces(misplaced, lines, ({ iri, parents }) => {
      for (const parent of parents) {
        if (result.wouldCycle(iri, parent)) {
          throw new TagloomError("usage", `"${batch.names.require(iri).label}" would be under itself.`);
        }
        result.add({ child: iri, parent });
      }
      for (const ruling of placing(batch, iri, parents)) batch.add(ruling, { isAcyclic: true });
    });
  }
}
