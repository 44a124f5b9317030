// The workbench in Chromium: the first view, decisions made from the keyboard, and scrolling a tree of 5,000 concepts.
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { importSources } from "../../dist/actions/import.js";
import { startServer } from "../../dist/server/server.js";
import { openProject } from "../../dist/store/project.js";
import { findChromium, launchBrowser } from "../support/browser.js";
import { quantile } from "./harness.js";

const DECISIONS = 15;
const TREE_SIZE = 5000;
const READING_MS = 1000;

async function withPage(browser, folder, work) {
  const server = await startServer(openProject(folder), { port: 0 });
  const page = await browser.newPage({ viewport: { width: 1400, height: 860 } });
  page.setDefaultTimeout(600_000);
  try {
    return await work(page, server.url);
  } finally {
    await page.close();
    await server.close();
  }
}

/** Seconds from the start of the navigation until something matches. */
async function secondsUntil(page, selector) {
  const time = await page.waitForFunction((wanted) => document.querySelector(wanted) && performance.now(), selector);
  return (await time.jsonValue()) / 1000;
}

async function firstView(bench, page, url, remark) {
  await page.goto(url, { waitUntil: "commit" });
  bench.record(`workbench: first view${remark}`, "browser", { seconds: await secondsUntil(page, "[role=treeitem]") });
  bench.record(`workbench: queue shown${remark}`, "browser", { seconds: await secondsUntil(page, ".card") });
}

/** In the page: presses a key, and times the confirmation that the decision is saved. */
async function timeDecision(key) {
  const notice = () => document.querySelector(".notices").textContent;
  const [before, start] = [notice(), performance.now()];
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  while (notice() === before) await new Promise(requestAnimationFrame);
  return (performance.now() - start) / 1000;
}

async function decisions(bench, page) {
  const [answered, ranked] = [[], []];
  for (let round = 0; round < DECISIONS; round++) {
    await page.waitForTimeout(READING_MS);
    const start = performance.now();
    const ranking = page.waitForResponse("**/calls/review");
    answered.push(await page.evaluate(timeDecision, "a"));
    await (await ranking).finished();
    ranked.push((performance.now() - start) / 1000);
  }
  bench.record("workbench: a decision answered", "browser", { seconds: quantile(answered, 0.5) });
  bench.record("workbench: the ranking updated", "browser", { seconds: quantile(ranked, 0.5) });
}

/** In the page: scrolls three rows a frame, and gives each frame's length. */
async function timeFrames() {
  const tree = document.querySelector("[role=tree]");
  const lengths = [];
  let last = await new Promise(requestAnimationFrame);
  for (let frame = 0; frame < 300; frame++) {
    tree.scrollTop += 78;
    const now = await new Promise(requestAnimationFrame);
    lengths.push((now - last) / 1000);
    last = now;
  }
  return lengths;
}

async function largeTree(bench, browser) {
  const folder = join(bench.folder, "large-tree");
  const lines = Array.from({ length: TREE_SIZE }, (_, index) => {
    const broader = index < 10 ? "" : `; skos:broader <urn:concept:${Math.floor(index / 10)}>`;
    return `<urn:concept:${index}> a skos:Concept; skos:prefLabel "Concept ${index}" ${broader} .`;
  });
  writeFileSync(`${folder}.ttl`, `@prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n${lines.join("\n")}\n`);
  await importSources(openProject(folder), [`${folder}.ttl`], { as: "ontology" });
  await withPage(browser, folder, async (page, url) => {
    const ranking = page.waitForResponse("**/calls/review");
    await page.goto(url, { waitUntil: "commit" });
    bench.record("workbench: first view of 5,000 concepts", "browser", {
      seconds: await secondsUntil(page, "[role=treeitem]"),
    });
    await (await ranking).finished();
    await page.getByLabel("Open all branches").click();
    const seconds = quantile(await page.evaluate(timeFrames), 0.95);
    bench.record("workbench: scrolling 5,000 concepts, 95th percentile frame", "browser", { seconds });
  });
}

export default async function workbench(bench) {
  if (!findChromium()) return console.error("The workbench is not measured: chromium is not on the PATH.");
  // A copy, so that the decisions made here do not reach the other benchmarks.
  const folder = join(bench.folder, "workbench-project");
  cpSync(bench.projectFolder, folder, { recursive: true });
  const browser = await launchBrowser();
  try {
    await withPage(browser, folder, (page, url) => firstView(bench, page, url, ", the first time"));
    await withPage(browser, folder, async (page, url) => {
      await firstView(bench, page, url, "");
      await decisions(bench, page);
    });
    await largeTree(bench, browser);
  } finally {
    await browser.close();
  }
}
