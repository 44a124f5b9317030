import { afterAll, afterEach, beforeAll, beforeEach, expect } from "vitest";
import { decisions } from "../../pipeline/actions/decisions.js";
import { taxonomy } from "../../pipeline/actions/taxonomy.js";
import { startServer } from "../../pipeline/server/server.js";
import { launchBrowser, openPage } from "./browser.js";
import { workspace } from "./project.js";

export const eventually = (read) => expect.poll(read, { timeout: 90_000 });

/** A project that `prepare` fills and a server on it, with a new window for each test, in which nothing may go wrong. */
export function workbench(prepare, { references, ...serving } = {}) {
  const bench = {
    ...workspace({ references }),
    open: (route) => bench.page.goto(`${bench.server.url}#/${route}`),
    button: (name) => bench.page.getByRole("button", { name, exact: true }),
    shown: (text) => bench.page.getByText(text).first().waitFor(),
    heading: (name) => bench.page.getByRole("heading", { level: 1, name, exact: true }).waitFor(),
    treeRow: (label) =>
      bench.page.locator("[role=treeitem]:not(.proposed)", { has: bench.page.getByText(label, { exact: true }) }),
    sentences: async () => (await decisions(bench.project)).map(({ sentence }) => sentence),
    /** Types in the picker that has the focus, and takes the choice with that text. */
    async pick(text, choice = text) {
      await bench.page.keyboard.type(text);
      await bench.page.locator(".picker [role=option]", { hasText: choice }).first().click();
    },
    /** For each concept's label, its edges as "kind parent". */
    async places() {
      const all = await taxonomy(bench.project);
      const labels = new Map(all.map(({ iri, label }) => [iri, label]));
      const placesOf = (edges) => edges.map(({ kind, parent }) => `${kind} ${labels.get(parent)}`).join(", ");
      return Object.fromEntries(all.map(({ label, edges }) => [label, placesOf(edges)]));
    },
  };
  beforeAll(async () => {
    await prepare(bench);
    [bench.browser, bench.server] = await Promise.all([
      launchBrowser(),
      startServer(bench.project, { port: 0, ...serving }),
    ]);
  });
  beforeEach(async () => {
    Object.assign(bench, await openPage(bench.browser, bench.server.url));
  });
  afterEach(async () => {
    await bench.page.close();
    expect(bench.mishaps).toEqual([]);
  });
  afterAll(() => Promise.all([bench.browser?.close(), bench.server?.close()]));
  return bench;
}
