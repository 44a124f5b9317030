import { RowWriter, rowOf, type SparseRows } from "../../maths/sparse.js";
import { IntList } from "./int-list.js";
import { LINK_KINDS } from "./links.js";
import { postingsOf } from "./profiles.js";
import type { TextEvidence } from "./text-evidence.js";

/** ST-OL's X: a row for each (child, parent) pair of terms that meet in a sentence, and a column for each way to meet. */
export interface PairMatrix extends SparseRows {
  /** `starts` is by parent, and a parent's entries are sorted by child. */
  children: Int32Array;
  signals: { name: string; meaning: string }[];
}

/** Calls `visit` with each child of a parent term, and the range of that pair's entries. */
export function forEachPair(
  { starts, children }: PairMatrix,
  parent: number,
  visit: (child: number, from: number, to: number) => void,
): void {
  for (let from = starts[parent], to = from; from < starts[parent + 1]; from = to) {
    while (to < starts[parent + 1] && children[to] === children[from]) to++;
    visit(children[from], from, to);
  }
}

/** The columns are the kinds of link, and the frequent word sequences with the parent before them and after them. */
export function pairMatrix({ terms, links, mentions, sequences }: TextEvidence): PairMatrix {
  const signals = [
    ...LINK_KINDS.map((name) => ({ name, meaning: `the "${name}" pattern` })),
    ...sequences
      .flatMap((words) => [`PARENT ${words} CHILD`, `CHILD ${words} PARENT`])
      .map((name) => ({ name, meaning: `the wording "${name}"` })),
  ];
  const postings = postingsOf(mentions, terms);
  const [rows, children] = [new RowWriter(), new IntList()];
  for (let parent = 0; parent < terms.keys.length; parent++) {
    const cells: number[] = [];
    const meet = (child: number, column: number): void => {
      if (child !== parent) cells.push(child * signals.length + column);
    };
    for (let link = links.starts[parent]; link < links.starts[parent + 1]; link++)
      meet(links.columns[link], links.kinds[link]);
    for (const position of rowOf(postings, parent).columns) {
      const [before, after] = [mentions.sequences[position], mentions.sequences[position + 1]];
      if (after >= 0) meet(mentions.terms[position + 1], LINK_KINDS.length + 2 * after);
      if (before >= 0) meet(mentions.terms[position - 1], LINK_KINDS.length + 2 * before + 1);
    }
    const sorted = Float64Array.from(cells).sort();
    for (let from = 0, to = 0; from < sorted.length; from = to) {
      while (sorted[to] === sorted[from]) to++;
      children.push(Math.floor(sorted[from] / signals.length));
      rows.add(sorted[from] % signals.length, Math.log1p(to - from));
    }
    rows.endRow();
  }
  return { ...rows.finish(), children: children.toArray(), signals };
}
