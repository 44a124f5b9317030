import { expect, test } from "vitest";
import { configure, run, sources, taxonomy } from "../../pipeline/index.js";
import { eventually, workbench } from "../support/workbench.js";

const ROWS = ["Atlas,Draws maps,maps", "Till,Takes cards,payments", "Wages,Pays the staff,internal"];
const csv = (...rows) => `name,blurb,words\n${rows.join("\n")}\n`;

const bench = workbench(
  ({ project, write }) =>
    run(project, { inputs: [write("week1.csv", csv(...ROWS))], fields: { description: "blurb", tags: "words" } }),
  { references: false },
);
const { project, write, open, button, shown } = bench;
const sizes = async () => Object.fromEntries((await sources(project)).map(({ name, size }) => [name, size]));
const chosen = (name) => bench.page.getByRole("combobox", { name }).locator("option:checked").textContent();

async function drop(name, content) {
  await open("sources");
  await bench.page.getByLabel("Drop files here").setInputFiles(write(name, content));
}

test("knows next week's file by its records, reads it as last week's, and names what changed", async () => {
  await drop("week2.csv", csv("Atlas,Draws roads,maps", ...ROWS.slice(1), "Tide,Tells the tides,sea"));
  await shown("“week1” has 3 APIs now, and this file repeats 2 of them.");
  expect([await chosen("It will"), await chosen("Tags")]).toEqual(["Replace the source “week1”", "words"]);
  await button("Import and run").click();
  await shown("1 API added");
  expect(await sizes()).toEqual({ week1: 4 });

  await open("changes");
  await bench.page.reload();
  await eventually(() => bench.page.locator(".changes li").allTextContents()).toEqual(
    expect.arrayContaining(["+ Tide", "~ Atlas (description)", "+ sea"]),
  );
  await bench.page.getByRole("link", { name: "Tide" }).click();
  await bench.heading("Tide");
});

test("adds a file that only has a source's name, and can replace that source instead", async () => {
  await drop("other/week1.csv", "name,description,tags\nZoo,Lists animals,zoos\n");
  await shown("1 API in CSV");
  await eventually(() => chosen("It will")).toBe("Add the source “week1-2”");
  const choose = (label) => bench.page.getByRole("combobox", { name: "It will" }).selectOption({ label });
  await choose("Replace the source “week1”");
  await shown("“week1” has 4 APIs now");
  await choose("Add the source “week1-2”");
  await shown("1 API in CSV");
  await button("Import and run").click();
  await shown("What changed");
  expect(await sizes()).toEqual({ week1: 4, "week1-2": 1 });
});

test("leaves the project as it was when an import is cancelled, and says so", async () => {
  const before = await taxonomy(project);
  const many = Array.from({ length: 20_000 }, (_, at) => `Api ${at},Word${at % 900} thing${at % 70},tag${at % 3000}`);
  await drop("large/week1.csv", csv(...many));
  await button("Import and run").click();
  await eventually(() => bench.page.locator(".steps li").count()).toBeGreaterThan(2);
  await button("Cancel").click();
  await shown("It was cancelled. The project is as it was.");
  expect([(await sizes()).week1, await taxonomy(project)]).toEqual([4, before]);
});

test("words a reader's advice for the form", async () => {
  await drop("empty.md", "# No front matter");
  await bench.page.getByLabel("Import as").selectOption("catalogue");
  expect(await bench.page.getByRole("alert").textContent()).toContain("“Import as”: documents");
});

test("sets the scheme's title, publisher and licence", async () => {
  await open("sources");
  await button("Edit the title, publisher and licence").click();
  const imprint = {
    title: "Harbour topics",
    publisher: "Port office",
    license: "https://creativecommons.org/licenses/by/4.0/",
  };
  for (const [name, text] of Object.entries(imprint)) await bench.page.locator(`[name=${name}]`).fill(text);
  await button("Save").click();
  await bench.heading("Harbour topics");
  expect((await project.read()).settings).toMatchObject(imprint);
});

test("marks a hidden API, and shows a banner for a rule that matches nothing", async () => {
  await configure(project, { hide: ["tag:internal"] });
  await open("catalogue?api=Wages");
  await shown("Hidden from the public by the rule “tag:internal”");
  await open("catalogue?api=Till");
  await bench.heading("Till");
  expect(await bench.page.locator(".banner").count()).toBe(0);

  await configure(project, { hide: ["tag:secrte"] });
  await shown("The hiding rule “tag:secrte” matches nothing");
  await button("Remove the rule").click();
  await button("Remove").click();
  await eventually(() => bench.page.locator(".banner").count()).toBe(0);
  expect((await project.read()).settings.hide).toEqual(["tag:internal"]);
});

test("says why a dendrogram has no branches", async () => {
  const apis = ["maps", "payments"].flatMap((tag) =>
    [1, 2, 3, 4, 5, 6].map((at) => ({
      name: `${tag} ${at}`,
      description: `Online ${tag} of the ${tag === "maps" ? "roads and towns" : "cards and banks"}`,
      tags: [tag],
    })),
  );
  await run(project, { inputs: [write("single.jsonl", apis)] });
  await open("topics?figure=dendrogram");
  await shown("No API has two of the commonest tags");
});

test("filters by Backstage's owner, system and lifecycle", async () => {
  const entity = (name, owner, lifecycle) =>
    `apiVersion: backstage.io/v1alpha1\nkind: API\nmetadata: { name: ${name} }\nspec: { owner: "${owner}", system: port, lifecycle: ${lifecycle} }\n`;
  const entities = [
    entity("berths", "group:default/docks", "production"),
    entity("cranes", "docks", "experimental"),
    entity("fees", "office", "production"),
  ];
  await run(project, { inputs: [write("catalog-info.yaml", entities.join("---\n"))] });
  const titles = () => bench.page.locator(".hits .title").allTextContents();
  await open("catalogue");
  await bench.page.getByLabel("Owner").selectOption({ label: "docks (2)" });
  await eventually(titles).toEqual(["berths", "cranes"]);
  await bench.page.getByLabel("Lifecycle").selectOption("production");
  await eventually(titles).toEqual(["berths"]);
  await bench.page.getByRole("link", { name: "berths" }).click();
  await bench.page.getByRole("link", { name: "System: port" }).click();
  await eventually(titles).toEqual(["berths", "cranes", "fees"]);
});
