import { expect, test } from "vitest";
import { decimal } from "../../pipeline/web/parts/format.js";

test("what rounds to zero has no sign", () => {
  expect([-0.004, -0.25, 0.5].map((value) => decimal(value))).toEqual(["0.00", "−0.25", "0.50"]);
});
