import { expect, test } from "vitest";
import { decisions, importSources, link, links, placeCatalogue } from "../../pipeline/index.js";
import { eventually, workbench } from "../support/workbench.js";

const SKOS = "@prefix skos: <http://www.w3.org/2004/02/skos/core#> .";
const scheme = (space, labels) =>
  [
    SKOS,
    ...labels.map((label, at) => `<https://${space}.example/${at}> a skos:Concept; skos:prefLabel "${label}" .`),
  ].join("\n");

const APIS = [
  ["Weather now", "Weather forecasts with rain and wind."],
  ["Weather history", "Past weather, rain and temperature."],
  ["Card payments", "Takes payments by card."],
  ["Bank payments", "Sends payments between banks."],
  ["Zebra", "Counts stripes."],
].map(([name, description]) => ({ name, description }));

const bench = workbench(
  async ({ project, write }) => {
    await importSources(project, [write("scheme.ttl", scheme("own", ["Weather", "Payments", "Chamber Music"]))], {
      as: "ontology",
    });
    await importSources(project, [write("wider.ttl", scheme("wider", ["Music"]))], { as: "reference" });
    await importSources(project, [write("apis.jsonl", APIS)]);
    await link(project);
  },
  { references: false },
);
const { project, open, button, shown } = bench;

test("places an untagged catalogue, and accepts the sure ones as one batch", async () => {
  const { placed } = await placeCatalogue(project);
  const sure = Math.floor(100 * Math.min(...placed.map(({ tags }) => tags[0].score))) / 100;
  const expected = placed.flatMap(({ name, tags }) =>
    tags.flatMap(({ label, score }) => (score >= sure ? `${name}: ${label}` : [])),
  );
  expect(expected).toEqual(expect.arrayContaining(["Weather now: Weather", "Card payments: Payments"]));

  await open("catalogue?tool=place");
  await bench.heading("5 untagged APIs");
  await bench.page.locator("section", { hasText: "Concepts that nothing fits" }).getByText("Chamber Music").waitFor();
  await bench.page.getByRole("slider").fill(`${sure}`);
  await button(`Accept ${expected.length} tags on ${placed.length} APIs`).click();
  await button("Undo").waitFor();
  expect((await decisions(project)).map(({ child, parent }) => `${child}: ${parent}`).sort()).toEqual(expected.sort());
  await button("Undo").click();
  await eventually(() => decisions(project)).toEqual([]);
});

test("shows a link to a wider term as that, and accepts it as a broad match", async () => {
  await open("review?queue=link&tau=0");
  await bench.page.locator(".listbox [role=option]", { hasText: "Chamber Music" }).click();
  await bench.page.getByRole("heading", { name: "Chamber Music is narrower than Music" }).waitFor();
  await bench.page.keyboard.press("a");
  await shown("Linked Chamber Music");
  expect(await links(project)).toContainEqual(expect.objectContaining({ relation: "broad", status: "accepted" }));
});
