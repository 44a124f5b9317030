import fc from "fast-check";
import { expect, test } from "vitest";
import { Accumulator } from "../../pipeline/maths/accumulator.js";
import { keepLargest, positionOf, RowWriter, rowOf, transpose, valueAt } from "../../pipeline/maths/sparse.js";

const WIDTH = 6;
const row = fc.array(fc.integer({ min: -2, max: 2 }), { minLength: WIDTH, maxLength: WIDTH });
const matrices = fc.array(row, { minLength: 1, maxLength: 300 });

function sparse(dense) {
  const writer = new RowWriter();
  for (const values of dense) {
    for (const [column, value] of values.entries()) if (value) writer.add(column, value);
    writer.endRow();
  }
  return writer.finish();
}

test("a transposed matrix has every entry of the dense one", () => {
  const property = fc.property(matrices, (dense) => {
    const flipped = transpose(sparse(dense), WIDTH);
    expect(dense.map((values, at) => values.map((_, column) => valueAt(flipped, column, at)))).toEqual(dense);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test("a product and its largest entries agree with the dense ones, when the accumulator is reused", () => {
  const sum = new Accumulator(WIDTH);
  const square = fc.array(row, { minLength: WIDTH, maxLength: WIDTH });
  const property = fc.property(row, square, fc.nat(WIDTH), (vector, dense, count) => {
    sum.clear();
    sum.addProduct(rowOf(sparse([vector]), 0), sparse(dense));
    const expected = vector.map((_, column) =>
      vector.reduce((total, value, at) => total + value * dense[at][column], 0),
    );
    expect([...sum.values]).toEqual(expected);
    expect(sum.top(count)).toEqual([...sum.touched].sort((a, b) => expected[b] - expected[a]).slice(0, count));
  });
  fc.assert(property, { seed: 1 });
});

test("positionOf looks only inside its stretch", () => {
  expect([1, 4, 5, 9].map((wanted) => positionOf([1, 4, 6, 9], wanted, 1, 3))).toEqual([-1, 1, -1, -1]);
});

test("the largest of many entries, with ties and refusals, are those that a sort gives", () => {
  const values = fc.array(fc.integer({ min: -5, max: 40 }), { minLength: 100, maxLength: 400 });
  const property = fc.property(
    values,
    fc.integer({ min: 1, max: 200 }),
    fc.integer({ min: 1, max: 3 }),
    (all, count, every) => {
      const sum = new Accumulator(all.length);
      for (const [index, value] of all.entries()) sum.add(index, value);
      const accepts = (index) => index % every === 0;
      const best = [...all.keys()]
        .filter(accepts)
        .sort((a, b) => all[b] - all[a])
        .slice(0, count);
      expect(sum.top(count, accepts)).toEqual(best);
      expect(sum.topAsTouched(count, accepts)).toEqual(best.sort((a, b) => a - b));
      const least = all.map(Math.abs).sort((a, b) => b - a)[count - 1] ?? 0;
      const writer = new RowWriter();
      sum.moveTo(writer);
      expect([...keepLargest(writer.finish(), count).values]).toEqual(all.filter((value) => Math.abs(value) >= least));
    },
  );
  fc.assert(property, { seed: 1 });
});
