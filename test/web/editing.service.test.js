import { afterEach, expect, test } from "vitest";
import { decisions, edit, run, taxonomy, undo } from "../../pipeline/index.js";
import { openPage } from "../support/browser.js";
import { EXAMPLE_CATALOGUE } from "../support/project.js";
import { eventually, workbench } from "../support/workbench.js";

const VESSELS = [
  ["Zz vessels"],
  ["Zz ferries", "Zz vessels", "kind-of"],
  ["Zz Queen", "Zz ferries", "instance-of"],
  ["Zz barges", "Zz vessels", "kind-of"],
  ["Zz ports"],
  ["Zz quays", "Zz ports", "broader"],
].map(([label, parent, kind]) => ({ edit: "add", label, parent, kind }));

const bench = workbench(async ({ project }) => {
  await run(project, { inputs: [EXAMPLE_CATALOGUE] });
  await edit(project, VESSELS);
});
const { project, open, button, shown, heading, treeRow, pick, places } = bench;
const press = (key) => bench.page.keyboard.press(key);
const newDecisions = async () => (await decisions(project)).slice(VESSELS.length);
const confirm = (name) => bench.page.getByRole("dialog").getByRole("button", { name, exact: true }).click();

afterEach(async () => {
  const ids = (await newDecisions()).map(({ id }) => id);
  if (ids.length) await undo(project, ids);
});

async function select(label, find = "zz") {
  await open(`review?${new URLSearchParams({ concept: label, find })}`);
  await heading(label);
}

/** A concept that the machine has grouped under another. */
async function aGrouping() {
  const all = await taxonomy(project);
  const { label, groupedUnder } = all.find((concept) => concept.groupedUnder);
  return [label, all.find(({ iri }) => iri === groupedUnder).label];
}

test("a typo creates no concept until Create is chosen, and the near name is offered", async () => {
  await select("Zz barges");
  await press("p");
  await bench.page.keyboard.type("Qwxz");
  await press("Enter");
  await press("Enter");
  expect(
    await bench.page.getByRole("combobox", { name: "Parent" }).evaluate((input) => input.validationMessage),
  ).toContain("Qwxz");
  expect(await newDecisions()).toEqual([]);
  await bench.page.getByRole("combobox", { name: "Parent" }).fill("Zz prts");
  await bench.page.getByRole("option", { name: "Zz ports", selected: true }).waitFor();
  await bench.page.getByRole("combobox", { name: "Parent" }).fill("");
  await pick("Qwxz", "Create “Qwxz”");
  await confirm("Move");
  await eventually(places).toMatchObject({ Qwxz: "", "Zz barges": "kind-of Qwxz" });
});

test("a move keeps the kind of the edge, by dialog and by dragging, and says what it did", async () => {
  await select("Zz Queen");
  await press("p");
  await pick("Zz barges");
  await confirm("Move");
  await shown("Moved Zz Queen under Zz barges.");
  await bench.page.locator(".card a", { hasText: "Zz barges" }).waitFor();
  await treeRow("Zz ferries").dragTo(treeRow("Zz ports"));
  await shown("Moved Zz ferries under Zz ports.");
  expect(await places()).toMatchObject({ "Zz Queen": "instance-of Zz barges", "Zz ferries": "kind-of Zz ports" });
  await press("p");
  await confirm("Move");
  await shown("Moved Zz Queen from Zz barges to the top.");
});

test("a leaf merged into a root leaves the root on top, and a dropped concept's children go to its parent", async () => {
  await select("Zz barges");
  await press("m");
  await pick("Zz ports");
  await confirm("Merge");
  await heading("Zz ports");
  await treeRow("Zz barges").waitFor({ state: "detached" });
  await treeRow("Zz ferries").click();
  await heading("Zz ferries");
  await press("Delete");
  await confirm("Drop");
  await shown("Zz ferries out of the taxonomy.");
  expect(await places()).toMatchObject({ "Zz ports": "", "Zz Queen": "instance-of Zz vessels" });
});

test("asks before a drag onto a descendant turns a branch over", async () => {
  await select("Zz vessels");
  await treeRow("Zz vessels").dragTo(treeRow("Zz ferries"));
  await shown("Turn this branch over?");
  await confirm("Cancel");
  expect(await newDecisions()).toEqual([]);
  await press("p");
  await pick("Zz ferries");
  await confirm("Move");
  await confirm("Turn it over");
  await eventually(places).toMatchObject({
    "Zz ferries": "",
    "Zz vessels": "broader Zz ferries",
    "Zz barges": "kind-of Zz vessels",
  });
});

test("U undoes this window's decision, also after a reload, and never another's", async () => {
  const { page: other } = await openPage(bench.browser, bench.server.url);
  await select("Tours", "");
  await press("Delete");
  await confirm("Drop");
  await shown("Dropped Tours.");
  await other.goto(`${bench.server.url}#/review?concept=Zz+quays`);
  await other.getByRole("button", { name: "Reject", exact: true }).click();
  await other.getByText("Zz quays does not belong").waitFor();
  await other.close();

  await bench.page.reload();
  await treeRow("Zz ports").waitFor();
  await press("u");
  await shown("Undone: Dropped Tours.");
  await press("u");
  await shown("This window has no decision to undo.");
  expect(await newDecisions()).toMatchObject([{ child: "Zz quays" }]);
});

test("/ finds a concept: Enter and Down reach the best match, and Escape leaves the box", async () => {
  await open("review");
  await bench.page.getByRole("treeitem").first().waitFor();
  for (const [typed, key, label] of [
    ["zz que", "Enter", "Zz Queen"],
    ["zz qua", "ArrowDown", "Zz quays"],
  ]) {
    await press("/");
    await bench.page.keyboard.type(typed);
    await press(key);
    await heading(label);
  }
  await press("ArrowUp");
  await heading("Zz ports");
  await press("/");
  await press("Escape");
  await press("F2");
  await shown("Rename “Zz ports”");
});

test("moves, merges and drops many at once, each as one batch", async () => {
  const selectBoth = async () => {
    await select("Zz barges");
    await treeRow("Zz quays").click({ modifiers: ["ControlOrMeta"] });
    await heading("2 concepts selected");
  };
  const before = await places();
  const undone = async () => {
    await button("Undo").click();
    await eventually(places).toEqual(before);
    await treeRow("Zz quays").waitFor();
  };
  await selectBoth();
  await treeRow("Zz quays").dragTo(treeRow("Zz ferries"));
  await eventually(places).toMatchObject({ "Zz barges": "kind-of Zz ferries", "Zz quays": "broader Zz ferries" });
  await undone();

  await selectBoth();
  await press("m");
  await confirm("Merge");
  await shown("Merged Zz quays into Zz barges.");
  await undone();

  await select("Zz vessels", "zz");
  await treeRow("Zz vessels").click();
  await press("Shift+ArrowDown");
  await heading("2 concepts selected");
  await press("ControlOrMeta+a");
  await heading("6 concepts selected");
  await press("Delete");
  await confirm("Drop");
  await shown("And 5 more decisions.");
  expect(Object.keys(await places()).filter((label) => label.startsWith("Zz"))).toEqual([]);
  await undone();
});

test("a grouping looks unlike is-a, and is accepted and rejected like any edge", async () => {
  const [child, parent] = await aGrouping();
  const style = (label) =>
    treeRow(label)
      .locator(".name")
      .evaluate((name) => getComputedStyle(name).fontStyle);
  await select(child, "");
  await eventually(() => style(child)).toBe("italic");
  await button("Accept").click();
  await eventually(() => style(child)).toBe("normal");
  expect((await places())[child]).toBe(`broader ${parent}`);
  await press("u");
  await eventually(() => style(child)).toBe("italic");
  await button("Reject").click();
  await eventually(async () => (await places())[child]).not.toBe(`grouped ${parent}`);
});

test("accepts a whole branch where it stands, and lists it as one entry", async () => {
  const before = await places();
  const branch = (await taxonomy(project)).find(
    ({ edges, apis, branchApis }) => !edges.length && branchApis > apis + 5,
  );
  await select(branch.label, "");
  await press("b");
  await confirm("Accept");
  await shown("more decisions.");
  const below = (await taxonomy(project, { under: branch.iri })).flatMap(({ edges }) => edges);
  expect(new Set(below.map(({ origin }) => origin))).toEqual(new Set(["decision"]));
  const parents = (all) => Object.entries(all).map(([label, place]) => [label, place.replace(/^\S+ /, "")]);
  expect(parents(await places())).toEqual(parents(before));
  await open("review?queue=history");
  await eventually(() => bench.page.locator(".history > li").count()).toBe(2);
});

test("lists agents' decisions, and undoes them together", async () => {
  await edit(project, { edit: "add", label: "Zz tugs" }, { agent: "helper" });
  await edit(project, { edit: "add", label: "Zz yachts" });
  await edit(project, { edit: "add", label: "Zz rafts" }, { agent: "helper" });
  await open("review?queue=history");
  await bench.page.getByLabel("Show").selectOption("agents");
  await eventually(() => bench.page.locator(".history > li").allTextContents()).toEqual(
    ["rafts", "tugs"].map((name) => expect.stringMatching(`Added Zz ${name}.*by the agent helper`)),
  );
  await button("Undo the agents’").click();
  await confirm("Undo all");
  await eventually(newDecisions).toMatchObject([{ child: "Zz yachts" }]);
});

test("edits definitions, labels in other languages and related concepts", async () => {
  const entry = async () => (await taxonomy(project)).find(({ label }) => label === "Zz ferries");
  const field = (name) => bench.page.getByRole("dialog").getByRole("textbox", { name });
  await select("Zz ferries");
  await button("Define").click();
  await field("Definition").fill("Boats that cross and return.");
  await confirm("Save");
  await button("Add a label").click();
  await field("Label").fill("Fähren");
  await field("Language").fill("de");
  await confirm("Add");
  await button("Relate").click();
  await pick("Zz ports");
  await confirm("Relate");
  await button("Unrelate Zz ports").waitFor();
  expect(await entry()).toMatchObject({
    definition: "Boats that cross and return.",
    labels: expect.arrayContaining([{ text: "Fähren", language: "de", role: "preferred" }]),
    related: [expect.stringContaining("zz-ports")],
  });

  await button("Unrelate Zz ports").click();
  await button("Take off “Fähren” (de)").click();
  await button("Edit").click();
  await field("Definition").fill("");
  await confirm("Save");
  await eventually(async () => (await entry()).definition).toBeUndefined();
  expect([(await entry()).altLabels, (await entry()).related ?? []]).toEqual([[], []]);
});

test("a refusal names no IRI and no option", async () => {
  await select("Zz ferries");
  await button("Add a concept").click();
  await bench.page.getByLabel("Label").fill("zz barges");
  await press("Enter");
  expect(await bench.page.getByRole("alert").textContent()).toBe('"Zz barges" is a concept already.');
});

test("a double click decides one item of the queue, and one suggested tag", async () => {
  await open("review");
  await bench.page.locator(".answers .primary").dblclick();
  await button("Undo").waitFor();
  await open("catalogue?api=Duffel");
  await bench.page.getByRole("list", { name: "Suggested tags" }).getByRole("button").first().dblclick();
  await shown("Tagged Duffel");
  await button("Undo").click();
  await shown("Undone: Tagged Duffel");
  expect(new Set((await newDecisions()).map(({ batch }) => batch)).size).toBe(1);
});
