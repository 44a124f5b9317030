import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseHTML } from "linkedom";
import { expect, test } from "vitest";
import { importSources } from "../../pipeline/actions/import.js";
import { report } from "../../pipeline/actions/report.js";
import { run } from "../../pipeline/actions/run.js";
import { topics } from "../../pipeline/actions/topics.js";
import { workspace } from "../support/project.js";
import { chainOf, MARKUP, markupCatalogue } from "./markup-catalogue.js";

test("writes the totals, every topic and the charts to one file, the same each time", async () => {
  const { project, write, folder, json } = workspace();
  await run(project, { inputs: [write("apis.jsonl", markupCatalogue())] });
  expect(await json("report", "--out", "out.html")).toEqual({ file: "out.html" });
  const html = readFileSync(join(folder, "out.html"), "utf8");
  const { document } = parseHTML(html);
  const texts = (selector) => [...document.querySelectorAll(selector)].map(({ textContent }) => textContent);

  expect(texts(".totals dd")[0]).toBe("36");
  expect(texts("section th[scope=row]")).toEqual((await topics(project)).map(({ label }) => label));
  expect(texts("th[scope=row]")).toContain(MARKUP);
  expect(texts(".chart > svg")).toHaveLength(5);
  expect(texts("script, img, link, [src]")).toEqual([]);
  expect(html).not.toMatch(/NaN|undefined|url\(|@import/);
  expect(await report(project)).toBe(html);
});

test("reports on a project with no topics", async () => {
  const { project, write } = workspace();
  await importSources(project, [write("apis.jsonl", [{ name: "Lone", tags: ["Maps"] }])]);
  expect(await report(project)).toContain("There are no topics");
});

test("leaves out hidden APIs, with their tags and words", async () => {
  const { project, write, cli } = workspace();
  const secrets = [1, 2, 3].map((at) => ({
    id: `secret${at}`,
    description: `Zeppelin payroll, part ${at}`,
    tags: ["Skunkworks", "Salaries"],
  }));
  await run(project, { inputs: [write("apis.jsonl", [...markupCatalogue(), ...secrets])] });
  expect(await report(project)).toMatch(/zeppelin/);
  const { stdout } = await cli("report", "--out", "-", "--hide", "tag:Skunkworks");
  const { document } = parseHTML(stdout);
  expect(stdout).not.toMatch(/zeppelin|payroll|skunkworks|salaries/i);
  expect(document.querySelector(".totals dd").textContent).toBe("36");
  expect(document.querySelectorAll(".chart > svg")).toHaveLength(5);
});

test("lists a chain of 3,000 concepts, with no element nested deeply", async () => {
  const { project, write } = workspace({ references: false });
  await importSources(project, [write("chain.ttl", chainOf(3000))], { as: "ontology" });
  const { document } = parseHTML(await report(project));
  expect(document.querySelectorAll(".branches span")).toHaveLength(3000);
  expect(document.querySelector(".branches details details")).toBeNull();
});
