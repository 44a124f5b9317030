import { Matrix, SingularValueDecomposition } from "ml-matrix";
import { expect, test } from "vitest";
import { seededRandom } from "../../pipeline/collections.js";
import { RowWriter } from "../../pipeline/maths/sparse.js";
import { projectRows, truncatedSvd } from "../../pipeline/maths/truncated-svd.js";

function sparse(rows) {
  const writer = new RowWriter();
  for (const row of rows) {
    for (const [column, value] of row.entries()) if (value) writer.add(column, value);
    writer.endRow();
  }
  return writer.finish();
}

test.each([
  [40, 61, 5],
  [61, 23, 9],
  [8, 12, 3],
])("a %i by %i matrix of rank %i keeps its singular values and the products of its rows", (height, width, rank) => {
  const random = seededRandom(rank);
  const factor = (rows, columns) => Matrix.rand(rows, columns, { random }).sub(0.5);
  const matrix = factor(height, rank).mmul(factor(rank, width));
  const rows = sparse(matrix.to2DArray());
  const { basis, project } = truncatedSvd(rows, width, rank);
  expect(project()).toEqual(projectRows(rows, basis));
  const exact = new SingularValueDecomposition(matrix, { autoTranspose: true }).diagonal;
  expect(basis.singularValues).toEqual(exact.slice(0, rank).map((value) => expect.closeTo(value, 2)));
  const projected = Matrix.from1DArray(height, rank, projectRows(rows, basis).values);
  const error = projected.mmul(projected.transpose()).sub(matrix.mmul(matrix.transpose()));
  expect(error.abs().max()).toBeLessThan(0.01);
});

test.each([[[]], [[[0, 0]]]])("%j has no dimensions", (rows) => {
  expect(projectRows(sparse(rows), truncatedSvd(sparse(rows), 2, 5).basis)).toMatchObject({
    height: rows.length,
    width: 0,
  });
});
