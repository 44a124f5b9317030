import { once } from "node:events";
import { createServer, request } from "node:http";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { importSources } from "../../pipeline/actions/import.js";
import { report } from "../../pipeline/actions/report.js";
import { run } from "../../pipeline/actions/run.js";
import { startServer } from "../../pipeline/server/server.js";
import { launchBrowser, openPage } from "../support/browser.js";
import { workspace } from "../support/project.js";
import { chainOf, MARKUP, markupCatalogue } from "./markup-catalogue.js";

const { project, write } = workspace();
const TOKEN = "a-token-for-this-test";
let browser;
let server;

beforeAll(async () => {
  await run(project, { inputs: [write("apis.jsonl", markupCatalogue())] });
  [browser, server] = await Promise.all([launchBrowser(), startServer(project, { port: 0 })]);
});
afterAll(() => Promise.all([browser?.close(), server?.close()]));

/** Each route, with something that is there once it has loaded. */
const VIEWS = {
  "review?tau=0": ".listbox [role=option]",
  [`review?concept=${encodeURIComponent(MARKUP)}`]: ".card .clipped a",
  "review?queue=history": "text=No decisions yet",
  changes: ".changes details",
  "catalogue?tool=place": "text=Every API has a tag",
  documents: ".text p",
  topics: ".bars",
  "topics?figure=dendrogram": ".chart svg",
  "topics?figure=coherence": ".chart circle",
  "topics?figure=similarity": ".chart rect",
  catalogue: ".hits",
  "catalogue?api=api-0": "[aria-label='Similar APIs']",
  sparql: ".CodeMirror",
  sources: ".totals",
};

const intruders = (page) => page.locator("[onerror], img[src='x'], a[href^='javascript:' i], body script").count();

async function runQuery(page, text) {
  await page.locator(".CodeMirror").click();
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(text);
  await page.keyboard.press("Control+Enter");
}

test("shows catalogue text as text in every view, and fits a narrow, dark window", async () => {
  const { page, mishaps } = await openPage(browser, server.url, {
    viewport: { width: 380, height: 800 },
    colorScheme: "dark",
  });
  for (const [route, sign] of Object.entries(VIEWS)) {
    await page.goto(`${server.url}#/${route}`);
    await page.locator(sign).first().waitFor();
    const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
    expect({ route, overflow, intruders: await intruders(page) }).toEqual({ route, overflow: 0, intruders: 0 });
  }
  await page.goto(`${server.url}#/catalogue?api=api-0`);
  expect(await page.getByRole("heading", { level: 1, name: "API 0" }).textContent()).toBe(`API 0 ${MARKUP}`);
  expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe("rgb(23, 25, 28)");
  expect(mishaps).toEqual([]);
});

test("shows markup and script addresses in query results as text", async () => {
  // Without the content policy, which is only the second guard.
  const { page, mishaps } = await openPage(browser, server.url, { bypassCSP: true });
  await page.goto(`${server.url}#/sparql`);
  await runQuery(page, `SELECT * { VALUES (?text ?link) { ('''${MARKUP}''' <javascript:alert(1)>) } }`);
  await page.locator(".yasr td", { hasText: MARKUP }).waitFor();
  expect([await intruders(page), mishaps]).toEqual([0, []]);
});

test("writes a report that draws its figures with no script and no request", async () => {
  const file = pathToFileURL(write("report.html", await report(project))).href;
  const { page, mishaps } = await openPage(browser, file, { javaScriptEnabled: false });
  expect(await page.locator(".chart svg").count()).toBe(5);
  expect((await page.locator(".chart rect").first().boundingBox()).height).toBe(14);
  expect(await page.getByRole("rowheader").allTextContents()).toContain(MARKUP);
  expect([await intruders(page), mishaps]).toEqual([0, []]);
});

test("says what is missing, unknown or unreachable", async () => {
  const { project: other, write: writeOther } = workspace();
  const otherServer = await startServer(other, { port: 0 });
  const { page, mishaps } = await openPage(browser, otherServer.url);
  const expectAt = async (route, text) => {
    await page.goto(`${otherServer.url}#/${route}`);
    await page.getByText(text).first().waitFor();
  };
  await expectAt("topics", "This project is empty");
  await expectAt("nowhere", "There is no such view");
  await expectAt("sources", "Try the example catalogue");
  await page.getByLabel("Drop files here").setInputFiles(writeOther("broken.json", '[{"name": '));
  expect(await page.getByRole("alert").textContent()).toMatch(/^broken\.json/);

  const turtle = "<urn:x:animal> a <http://www.w3.org/2002/07/owl#Class> .";
  await importSources(other, [writeOther("animals.ttl", turtle)], { as: "ontology" });
  await expectAt("topics", "No topics yet");
  await expectAt("catalogue", "No catalogue yet");
  await expectAt("documents", "No documents yet");
  await expectAt("review", "Nothing to review");
  await expectAt("documents?document=gone", "No documents yet");
  await otherServer.close();
  await expectAt("review", "The server does not answer");
  expect(mishaps).toEqual([]);
});

test("works behind a proxy under a sub-path, with a token", async () => {
  const guarded = await startServer(project, { port: 0, token: TOKEN });
  const proxy = createServer((incoming, outgoing) => {
    const { method, headers, url } = incoming;
    const forwarded = request(new URL(url.slice("/team/apis/".length), guarded.url), { method, headers }, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(forwarded.on("error", () => outgoing.destroy()));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const root = `http://127.0.0.1:${proxy.address().port}/team/apis/`;
  const { page, mishaps } = await openPage(browser, root);
  await page.goto(`${root}?token=${TOKEN}`);
  await page.getByRole("treeitem").first().waitFor();
  await page.getByRole("link", { name: "SPARQL" }).click();
  await runQuery(page, "SELECT (6 * 7 AS ?answer) {}");
  await page.locator(".yasr td", { hasText: "42" }).waitFor();
  expect(mishaps).toEqual([]);
  await page.close();
  proxy.close().closeAllConnections();
  await guarded.close();
});

test("a catalogue with no tags opens on its suggested tags, each readable beside a long name", async () => {
  const untagged = workspace({ references: false });
  const apis = ["tables", "heights", "warnings"].map((subject) => ({
    name: `Tide ${subject} of the harbour authorities along the whole of the northern and western coasts`,
    description: `Tide ${subject} for each harbour. The tide is measured hourly.`,
  }));
  await importSources(untagged.project, [untagged.write("apis.jsonl", apis)]);
  const other = await startServer(untagged.project, { port: 0 });
  onTestFinished(() => other.close());
  const { page } = await openPage(browser, other.url);
  const tag = page
    .getByRole("option")
    .locator(".object", { hasText: /^tide$/ })
    .first();
  expect(await tag.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);
  await page.close();
});

test("shows the last concept of a chain of 3,000 in its place", async () => {
  const deep = workspace({ references: false });
  await importSources(deep.project, [deep.write("chain.ttl", chainOf(3000))], { as: "ontology" });
  const other = await startServer(deep.project, { port: 0 });
  onTestFinished(() => other.close());
  const { page, mishaps } = await openPage(browser, other.url);
  await page.goto(`${other.url}#/review?concept=Link+2999`);
  expect(await page.getByRole("treeitem", { selected: true }).getAttribute("aria-level")).toBe("3000");
  expect(mishaps).toEqual([]);
  await page.close();
});
