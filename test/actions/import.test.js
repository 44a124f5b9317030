import { expect, test } from "vitest";
import { importSources } from "../../pipeline/actions/import.js";
import { previewCatalogue } from "../../pipeline/actions/preview.js";
import { sources } from "../../pipeline/actions/sources.js";
import { workspace } from "../support/project.js";

const rows = (...names) => names.map((name, id) => ({ id, name, description: `All about ${name}`, tags: [name] }));
const sizes = async (project) => Object.fromEntries((await sources(project)).map(({ name, size }) => [name, size]));

test("files that differ only in their extension are sources of their own, in any later import too", async () => {
  const { project, write } = workspace();
  const load = (name, text) => importSources(project, [write(name, text)], { as: "documents" });
  await load("finance.md", "Loans are debts.");
  await load("finance.txt", "Bonds are securities.");
  expect(await load("finance.txt", "Shares are securities.")).toMatchObject([{ source: "finance.txt", changed: 1 }]);
  expect(await load("finance.md", "Fees are costs.")).toMatchObject([{ source: "finance", changed: 1 }]);
  expect(await sizes(project)).toEqual({ finance: 1, "finance.txt": 1 });
});

test("a catalogue in another syntax or folder replaces its source, and an unrelated one does not", async () => {
  const { project, write } = workspace();
  await importSources(project, [write("a/apis.jsonl", rows("maps", "rain"))]);
  await importSources(project, [write("b/apis.json", JSON.stringify(rows("maps", "rain", "snow")))]);
  expect(await sizes(project)).toEqual({ apis: 3 });
  const unrelated = write("c/apis.json", JSON.stringify([{ name: "Pay", description: "Takes cards" }]));
  await expect(importSources(project, [unrelated])).rejects.toThrow("--source apis");
  await importSources(project, [write("apis.csv", "name,description\nPay,Takes cards\n")]);
  expect(await sizes(project)).toEqual({ apis: 3, "apis.csv": 1 });
});

test.each([
  ["ids", (row) => ({ ...row, description: "Reworded" })],
  ["no ids", ({ id: _id, ...row }) => row],
])("next week's file, with %s, is refused until --source says what it is", async (_case, edit) => {
  const { project, write } = workspace();
  await importSources(project, [write("week1.jsonl", rows("maps", "rain", "snow"))]);
  const next = write("week2.jsonl", rows("maps", "rain", "wind").map(edit));
  await expect(importSources(project, [next])).rejects.toThrow(/2 of its 3 APIs .* --source week1/);
  expect(await previewCatalogue(next, {}, project)).toMatchObject({
    source: "week2",
    matches: [{ source: "week1", shared: 2 }],
  });
  await importSources(project, [next], { source: "week1", fields: { tags: "tags" } });
  expect(await sources(project)).toMatchObject([{ name: "week1", size: 3, options: { fields: { tags: "tags" } } }]);
});

test("catalogues that share only their counters are both imported", async () => {
  const { project, write } = workspace();
  await importSources(project, [write("a.jsonl", rows("maps", "rain")), write("b.jsonl", rows("pay", "tax"))]);
  expect(await sizes(project)).toEqual({ a: 2, b: 2 });
});
