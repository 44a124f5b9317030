import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { decisions } from "../../pipeline/actions/decisions.js";
import { documentWithMentions } from "../../pipeline/actions/documents.js";
import { edit } from "../../pipeline/actions/edits.js";
import { taxonomy } from "../../pipeline/actions/taxonomy.js";
import { topics } from "../../pipeline/actions/topics.js";
import { readDecisions } from "../../pipeline/graphs/decisions.js";
import { startServer } from "../../pipeline/server/server.js";
import { launchBrowser, openPage } from "../support/browser.js";
import { EXAMPLE_CATALOGUE, workspace } from "../support/project.js";

const { project, write } = workspace();
let browser;
let server;
let page;
let mishaps;

beforeAll(async () => {
  [browser, server] = await Promise.all([launchBrowser(), startServer(project, { port: 0 })]);
  ({ page, mishaps } = await openPage(browser, server.url));
});
afterAll(() => Promise.all([browser?.close(), server?.close()]));
afterEach(() => expect(mishaps).toEqual([]));

const open = (route) => page.goto(`${server.url}#/${route}`);
const button = (name) => page.getByRole("button", { name, exact: true });
const shown = (text) => page.getByText(text).first().waitFor();
const eventually = (read) => expect.poll(read, { timeout: 90_000 });
const lastDecision = async () => (await decisions(project)).at(-1);
const conceptNamed = async (name) => (await taxonomy(project)).find(({ label }) => label === name);
const treeRow = (label) =>
  page.locator("[role=treeitem]:not(.proposed)", { has: page.getByText(label, { exact: true }) });

/** Makes the nth pair of the queue the current item, and gives its child and parent. */
async function selectPair(position = 0) {
  const row = page.getByRole("listbox").getByRole("option").filter({ hasText: "under" }).nth(position);
  await row.click();
  return row.locator(".clipped").allTextContents();
}

describe("from an empty folder to a reviewed taxonomy", { sequential: true }, () => {
  test("imports a catalogue once its columns are confirmed, and shows the run", async () => {
    await page.getByLabel("Drop files here").setInputFiles(EXAMPLE_CATALOGUE);
    await shown("220 APIs in CSV");
    await page.getByRole("combobox", { name: "Name" }).selectOption("url");
    await eventually(() => page.locator(".sample td").first().textContent()).toMatch(/^https:/);
    await page.getByRole("combobox", { name: "Name" }).selectOption("name");
    expect(project.exists()).toBe(false);

    // Steps are shown only while the run lasts, so the page hears no more until its first step has been seen.
    const firstStep = page.locator(".steps").getByText("Reading public-apis.csv");
    await page.route(/\/job$/, async (route) => {
      if (route.request().postDataJSON().stepsSeen > 0) await seen;
      await route.fallback();
    });
    const seen = button("Import and run")
      .click()
      .then(() => firstStep.waitFor());
    await seen;
    await shown("220 APIs added");
    await button("Close").click();
    await shown(`${(await taxonomy(project)).length} concepts`);
  });

  test("keeps a decision made from the keyboard through a reload, and undoes it", async () => {
    const [child, parent] = await selectPair();
    await page.locator("[role=treeitem][aria-selected=true]", { hasText: child }).waitFor();
    await page.keyboard.press("i");
    await shown(`Accepted that ${child} is an instance of ${parent}.`);

    await open("review?queue=history");
    await page.reload();
    await page.getByRole("list", { name: "Decisions" }).getByText(`${child} is an instance of ${parent}`).waitFor();
    expect(await decisions(project)).toMatchObject([{ child, parent, kind: "instance-of", verdict: "accept" }]);
    await page.keyboard.press("u");
    await shown("No decisions yet");
    expect(await decisions(project)).toEqual([]);
  });

  test("goes on to the next item at once, and comes back to one that is undone", async () => {
    await open("review");
    const [child, parent] = await selectPair(1);
    const question = page.getByRole("heading", { level: 1 });
    await page.keyboard.press("r");
    expect(await question.textContent()).not.toBe(`${child} under ${parent}`);
    await eventually(lastDecision).toMatchObject({ child, parent, verdict: "reject" });
    await page.keyboard.press("u");
    await eventually(() => question.textContent()).toBe(`${child} under ${parent}`);
  });

  test("shows no proposal below τ, which is in the URL", async () => {
    const least = async () => Math.min(...(await page.locator(".probability").allTextContents()).map(Number));
    expect(await least()).toBeLessThan(0.6);
    await page.getByRole("slider").fill("0.6");
    await eventually(least).toBeGreaterThanOrEqual(0.6);
    expect(page.url()).toContain("tau=0.6");
  });

  test.each([
    ["is-a", "i", { type: "is-a", verdict: "accept", kind: "instance-of" }],
    ["link", "e", { type: "link", verdict: "accept", kind: "exact" }],
    ["tag", "r", { type: "tag", verdict: "reject" }],
  ])("reviews a proposed %s with the same keys", async (queue, key, recorded) => {
    await open(`review?queue=${queue}`);
    await page.reload();
    const child = (await page.locator(".listbox [aria-selected=true] .clipped").first().textContent()).replace(
      " (API)",
      "",
    );
    await page.keyboard.press(key);
    await eventually(lastDecision).toMatchObject({ child, ...recorded });
  });

  test("adds, renames and drags concepts, and explains a refusal", async () => {
    await open("review?find=zz");
    for (const label of ["Zz vessels", "Zz feries"]) {
      await button("Add a concept").click();
      await page.getByLabel("Label").fill(label);
      await page.keyboard.press("Enter");
      await page.getByRole("heading", { name: label }).waitFor();
    }
    await page.keyboard.press("F2");
    await page.getByLabel("Label").fill("Travel");
    await page.keyboard.press("Enter");
    await page.getByRole("dialog").getByText('Another concept is named "Travel"').waitFor();
    await page.getByLabel("Label").fill("Zz ferries");
    await page.keyboard.press("Enter");
    await page.getByRole("heading", { level: 1, name: "Zz ferries" }).waitFor();

    await treeRow("Zz ferries").dragTo(treeRow("Zz vessels"));
    await shown("Moved Zz ferries under Zz vessels");
    expect((await conceptNamed("Zz ferries")).broader).toEqual([(await conceptNamed("Zz vessels")).iri]);
    await page.locator("[aria-level='2']", { hasText: "Zz ferries" }).waitFor();
  });

  test("walks the tree and merges by keyboard alone", async () => {
    await treeRow("Zz vessels").click();
    await page.keyboard.press("ArrowDown");
    await page.getByRole("heading", { name: "Zz ferries" }).waitFor();
    await page.keyboard.press("m");
    await page.keyboard.type("zz ves");
    await page.getByRole("option", { name: "Zz vessels" }).waitFor();
    await page.keyboard.press("Enter");
    await page.keyboard.press("Enter");
    await eventually(async () => (await conceptNamed("Zz vessels")).altLabels).toContain("Zz ferries");
  });

  test("notices a change made elsewhere, retrains, and says what changed", async () => {
    const [largest, next] = await topics(project);
    await edit(project, { edit: "merge", concept: next.concept, into: largest.concept });
    await open("review?queue=history");
    await shown(`Merged ${next.label} into ${largest.label}`);
    const { label: gone } = (await topics(project)).find(({ concept }) => concept === next.concept);
    await button("Retrain").click();
    await shown("What changed");
    await eventually(() => page.locator(".job li").allTextContents()).toContain(`− ${gone}`);
    expect(await page.getByText("Changes since the last run").count()).toBe(0);
    await button("Close").click();
  });

  test("regroups the topics, and draws the figures", async () => {
    await open("topics");
    const words = () => page.getByRole("list", { name: "Words" }).locator(".clipped").allTextContents();
    await page.getByRole("slider", { name: "Order the words" }).fill("0");
    await eventually(words).toEqual((await topics(project))[0].words.slice(0, 20));
    await page.getByLabel("Number of topics").fill("7");
    await button("Regroup").click();
    await eventually(() => page.getByRole("navigation", { name: "Topics" }).getByRole("link").count()).toBe(7);
    await button("Close").click();

    const tags = (await topics(project)).flatMap((topic) => topic.tags);
    await open("topics?figure=similarity");
    await eventually(() => page.locator(".chart rect").count()).toBe(7 * tags.length);
    await open("topics?figure=coherence");
    await eventually(() => page.locator(".chart circle").count()).toBe(4 * tags.length);
    await open("topics?figure=dendrogram");
    await page.getByRole("img", { name: "Dendrogram" }).locator("text", { hasText: "Travel" }).first().waitFor();
  });

  test("filters by two concepts at once, and suggests tags", async () => {
    const idsUnder = async (filters) => {
      await open(`catalogue?${filters.map((label) => `concept=${label}`).join("&")}`);
      await eventually(() =>
        page
          .locator(".chip.chosen")
          .allInnerTexts()
          .then((texts) => texts.map((text) => text.trim())),
      ).toEqual(filters);
      return page.locator(".hits .title").allTextContents();
    };
    const [hotels, flights] = [await idsUnder(["Hotels"]), await idsUnder(["Flights"])];
    const both = await idsUnder(["Hotels", "Flights"]);
    expect(both).toEqual(hotels.filter((name) => flights.includes(name)));
    await page.getByRole("link", { name: both[0], exact: true }).click();
    await page.getByRole("list", { name: "Similar APIs" }).getByRole("link").first().waitFor();

    await page.getByRole("link", { name: "Tag a description" }).click();
    await page.getByRole("textbox").fill("Hourly forecasts of rain, wind and temperature");
    await page.getByRole("list", { name: "Suggested tags" }).getByRole("link", { name: "Weather" }).waitFor();
  });

  test("makes a concept from a selected phrase, and keeps its passage", async () => {
    const text = "Ports are busy.\n\nGood hotels lie near the quay. A river barge takes you there. It is slow.";
    await open("sources");
    await page.getByLabel("Drop files here").setInputFiles(write("harbours.txt", text));
    await button("Import and run").click();
    await shown("harbours (documents): 1 document added");
    await button("Close").click();
    await open("documents");
    await page.locator(".mention", { hasText: "hotels" }).waitFor();
    await page
      .locator(".text p")
      .last()
      .evaluate(({ lastChild }) => {
        const start = lastChild.data.indexOf(" river");
        getSelection().setBaseAndExtent(lastChild, start, lastChild, start + " river barge".length);
      });
    await button("Make a concept").click();
    await page.getByRole("combobox", { name: "Concept" }).fill("Zz vessels");
    await page.getByRole("option", { name: "Zz vessels" }).click();
    await button("Save").click();
    await page.locator(".mention", { hasText: "barge" }).click();

    const { child, passage } = (await readDecisions(await project.read())).at(-1);
    const { text: stored } = await documentWithMentions(project, passage.document);
    expect(child.label).toBe("river barge");
    expect(passage).toMatchObject({ quote: "A river barge takes you there.", start: stored.indexOf("A river") });
    await page.locator(".quotation", { hasText: "takes you there" }).waitFor();
  });

  test("runs a saved query and a typed one, and completes without asking another host", async () => {
    await open("sparql");
    await page.getByRole("link", { name: "commonest-tags" }).click();
    await page.getByRole("tab", { name: "commonest-tags" }).waitFor();
    await page.locator(".yasqe_queryButton:visible").click();
    await page
      .locator(".yasr td", { hasText: (await taxonomy(project))[0].label })
      .first()
      .waitFor();

    await page.locator(".CodeMirror:visible").click();
    await page.keyboard.press("Control+a");
    await page.keyboard.type("SELECT (COUNT(?api) * 3 AS ?n) { ?api a <http://www.w3.org/ns/dcat#DataService");
    await page.keyboard.press("Control+Space");
    await page.keyboard.type("> }");
    await page.keyboard.press("Control+Enter");
    await page.locator(".yasr td", { hasText: "660" }).waitFor();
  });
});
