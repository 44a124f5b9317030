import { compareText } from "../collections.js";
import { type OutlineRow, printOutline } from "../decisions/outline-text.js";
import { readConcepts } from "../graphs/concepts.js";
import { nextSequence } from "../graphs/decisions.js";
import { readTree, requireConcept } from "../graphs/tree.js";
import { checked, wholeNumber } from "../ranges.js";
import type { Readable } from "../store/graphs.js";
import { readBranchUses } from "./taxonomy.js";

export interface OutlineOptions {
  /** Only this concept's branch, under the path that leads to it. */
  concept?: string;
  /** How many levels, counted from the concept or the top. */
  depth?: number;
  /** Leaves out a concept with fewer APIs in its branch. */
  minApis?: number;
}

/** The tree as an indented list, to edit and hand to `decideOutline`. A concept with two parents is opened under the first. */
export async function outline(project: Readable, options: OutlineOptions = {}): Promise<string> {
  const depth = checked(wholeNumber(1).optional(), options.depth, "The depth") ?? Infinity;
  const minApis = checked(wholeNumber(0), options.minApis ?? 0, "The least number of APIs");
  const graphs = await project.read();
  const [concepts, tree, uses] = await Promise.all([readConcepts(graphs), readTree(graphs), readBranchUses(graphs)]);
  const rowOf = (iri: string, level: number, parent?: string): OutlineRow => {
    return { iri, parent, level, label: concepts.labelOf(iri), apis: uses.get(iri) ?? 0 };
  };
  const smallestFirst = (rows: OutlineRow[]) =>
    rows.filter(({ apis }) => apis >= minApis).sort((a, b) => a.apis - b.apis || compareText(b.label, a.label));

  const path = new Set(options.concept === undefined ? [] : [(await requireConcept(graphs, options.concept)).iri]);
  for (const iri of path) for (const parent of tree.parents(iri).slice(0, 1)) path.add(parent);
  const rows = [...path].reverse().map((iri, level, down) => rowOf(iri, level, down[level - 1]));
  const tops = concepts.all.flatMap(({ iri }) => (tree.edgesAbove(iri).length ? [] : rowOf(iri, 0)));
  const pending = rows.length ? rows.splice(-1) : smallestFirst(tops);
  const deepest = rows.length + depth - 1;
  const opened = new Set<string>();
  for (let row = pending.pop(); row; row = pending.pop()) {
    const { iri, level } = row;
    rows.push(row);
    if (level >= deepest || opened.has(iri)) continue;
    opened.add(iri);
    for (const below of smallestFirst(tree.children(iri).map((child) => rowOf(child, level + 1, iri))))
      pending.push(below);
  }
  return printOutline(rows, graphs.base, await nextSequence(graphs));
}
