import { Accumulator } from "../../maths/accumulator.js";
import { RowWriter, rowOf, rowSums, transpose } from "../../maths/sparse.js";
import { type PairTable, PairWriter, signal } from "../pair-table.js";

const PARENTS_KEPT = 6;
/** Beside a child's best candidate, one with a lower estimate is not worth keeping. */
const LEAST_ESTIMATE = 0.02;
/** Having no parent at all is a rival too, and a few unlikely relatives tell little. */
const [NO_PARENT, NO_RELATIVE] = [0.1, 0.3];

/** For each node, the rows of its likeliest parents. */
function likeliestRows({ nodes, children }: PairTable, estimates: Float64Array): number[][] {
  const rows = nodes.map((): number[] => []);
  children.forEach((child, row) => {
    rows[child].push(row);
  });
  return rows.map((own) =>
    own
      .sort((a, b) => estimates[b] - estimates[a])
      .filter((row, rank) => rank === 0 || (rank < PARENTS_KEPT && estimates[row] >= LEAST_ESTIMATE)),
  );
}

/** How each pair stands among the pairs around it. Being relative, these hold wherever a catalogue's estimates lie. */
export function amongRivals(table: PairTable, estimates: Float64Array): PairTable {
  const { nodes, parents } = table;
  const kept = likeliestRows(table, estimates);
  const writer = new RowWriter();
  for (const rows of kept) {
    for (const row of rows) writer.add(parents[row], estimates[row]);
    writer.endRow();
  }
  const above = writer.finish();
  const below = transpose(above, nodes.length);
  const [parentSums, childSums] = [rowSums(above), rowSums(below)];
  const all = Array.from({ length: 4 }, () => new Accumulator(nodes.length));
  const [own, ownChildren, higher, ofChildren] = all;
  let child = 0;
  const rivals = new PairWriter<number>(
    [
      signal(
        "leads-rivals",
        "the parent fits better than the child's other candidates",
        (parent) => own.values[parent] / (NO_PARENT + parentSums[child]),
      ),
      signal("through-another", "likely parents of the child are likely under this one", (parent) =>
        Math.sqrt(higher.values[parent]),
      ),
      signal("relatives-agree", "the concepts just above and below the child are likely under the parent", (parent) =>
        Math.sqrt(
          (higher.values[parent] + ofChildren.values[parent]) / (NO_RELATIVE + parentSums[child] + childSums[child]),
        ),
      ),
      signal("reverse-likely", "the parent may as well be under the child", (parent) => ownChildren.values[parent]),
      signal("child-has-children", "other concepts are likely under the child", () => Math.log1p(childSums[child])),
      signal("parent-has-children", "other concepts are likely under the parent", (parent) =>
        Math.log1p(Math.max(0, childSums[parent] - own.values[parent])),
      ),
    ],
    table,
  );
  for (child = 0; child < nodes.length; child++) {
    if (kept[child].length === 0) continue;
    for (const sums of all) sums.clear();
    own.addRow(above, child, 1);
    ownChildren.addRow(below, child, 1);
    higher.addProduct(rowOf(above, child), above);
    ofChildren.addProduct(rowOf(below, child), above);
    for (const row of kept[child]) rivals.extend(row, parents[row]);
  }
  return rivals.finish(nodes);
}
