import fc from "fast-check";
import { expect, test } from "vitest";
import { ConceptTree } from "../../pipeline/web/review/concept-tree.js";
import { treeRows } from "../../pipeline/web/review/tree-rows.js";

const concept = (iri, ...broader) => ({ iri, label: iri, broader, edges: broader.map((parent) => ({ parent })) });
const pair = (child, parent, probability) => ({
  id: `${child}?${parent}`,
  type: "is-a",
  child,
  parentIri: parent,
  probability,
});
const drawn = (rows) => rows.map(({ depth, label, proposal }) => `${"-".repeat(depth)}${label}${proposal ? "?" : ""}`);

const TREE = new ConceptTree([
  concept("loose"),
  concept("travel"),
  concept("hotels", "travel"),
  concept("hostels", "hotels"),
]);
const PAIRS = [pair("tours", "travel", 0.4), pair("flights", "travel", 0.9), pair("motels", "hotels", 0.5)];

test("puts branches first, and proposals under their parents by probability", () => {
  const rows = treeRows(TREE, PAIRS, {});
  expect(drawn(rows)).toEqual(["travel", "-flights?", "-tours?", "-hotels", "--motels?", "--hostels", "loose"]);
});

test("counts the proposals that a closed row hides", () => {
  const rows = treeRows(TREE, PAIRS, { opens: (iri) => iri !== "travel" });
  expect(rows).toMatchObject([{ label: "travel", isOpen: false, folded: 2 }, { label: "loose" }]);
});

test("finds concepts and proposed terms under their ancestors, also in closed branches", () => {
  const rows = treeRows(TREE, PAIRS, { opens: (iri) => iri !== "travel", wanted: (label) => label === "motels" });
  expect(drawn(rows)).toEqual(["travel", "-hotels", "--motels?"]);
});

test("has one row for each root and each edge, however many paths there are", () => {
  const parentLists = fc.array(fc.uniqueArray(fc.nat(30), { maxLength: 4 }), { maxLength: 30 });
  const property = fc.property(parentLists, (lists) => {
    const concepts = lists.map((parents, child) =>
      concept(`${child}`, ...parents.filter((one) => one < child).map(String)),
    );
    const places = concepts.flatMap(({ iri, broader }) =>
      (broader.length ? broader : [""]).map((above) => `${above} ${iri}`),
    );
    expect(
      treeRows(new ConceptTree(concepts))
        .map(({ key }) => key)
        .sort(),
    ).toEqual(places.sort());
  });
  fc.assert(property, { seed: 7 });
});
