import { Accumulator } from "../maths/accumulator.js";
import { RowWriter, rowOf, type SparseRows, transpose } from "../maths/sparse.js";

/** An API with more tags than this says nothing of any two of them, and its pairs would be very many. */
export const MOST_TELLING_TAGS = 100;

/**
 * The paper's API-label matrix AL, and its label-label matrix LL = ALᵀ · AL. AL is held sparse, by row and by column.
 * LL is never held whole: a row is multiplied out when it is asked for.
 */
export class LabelMatrices {
  readonly labelsOf: SparseRows;
  readonly apisOf: SparseRows;
  /** The diagonal of LL: how many APIs have each label. */
  readonly uses: number[];
  readonly apiCount: number;

  /** From each API's distinct labels, numbered from 0. */
  constructor(lists: readonly Iterable<number>[], labelCount: number) {
    const writer = new RowWriter();
    for (const labels of lists) {
      for (const label of labels) writer.add(label, 1);
      writer.endRow();
    }
    this.labelsOf = writer.finish();
    this.apisOf = transpose(this.labelsOf, labelCount);
    const { starts } = this.apisOf;
    this.uses = Array.from({ length: labelCount }, (_, label) => starts[label + 1] - starts[label]);
    this.apiCount = lists.length;
  }

  /**
   * Gives the rows of LL: how many of a label's APIs have each label, here or in another labelling of the same APIs.
   * Each call overwrites the row of the call before. A label on more than `mostApis` is estimated from that many.
   */
  coOccurrences(labelling: LabelMatrices = this, mostApis = Infinity): (label: number) => Accumulator {
    const counts = new Accumulator(labelling.uses.length);
    return (label) => {
      counts.clear();
      const apis = rowOf(this.apisOf, label).columns;
      const read = Math.min(apis.length, mostApis);
      const stride = apis.length / read;
      for (let at = 0; at < read; at++) counts.addRow(labelling.labelsOf, apis[Math.floor(at * stride)], stride);
      return counts;
    };
  }
}
