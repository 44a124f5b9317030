import { expect, onTestFinished, test } from "vitest";
import { run, startServer, taxonomy, topics } from "../../pipeline/index.js";
import { openPage } from "../support/browser.js";
import { localEndpoint } from "../support/local-server.js";
import { EXAMPLE_CATALOGUE } from "../support/project.js";
import { eventually, workbench } from "../support/workbench.js";

const bench = workbench(({ project }) => run(project, { inputs: [EXAMPLE_CATALOGUE] }));
const { project, open, shown } = bench;

async function otherServer(options) {
  const server = await startServer(project, { port: 0, ...options });
  const opened = await openPage(bench.browser, new URL("/", server.url).href);
  onTestFinished(() => opened.page.close().then(() => server.close()));
  return { server, ...opened };
}

test("a typed prefix is the server's own, and is no error", async () => {
  const { page } = bench;
  await open("sparql");
  await page.locator(".CodeMirror").click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type("SELECT (COUNT(*) AS ?n) { ?child tl:groupedUnder ?parent . ?child a skos:Concept }");
  await page.keyboard.press("Control+Enter");
  const grouped = (await taxonomy(project)).filter(({ groupedUnder }) => groupedUnder).length;
  await page
    .locator(".yasr td", { hasText: `"${grouped}"` })
    .or(page.locator(".yasr td").getByText(`${grouped}`, { exact: true }))
    .first()
    .waitFor();
  expect(grouped).toBeGreaterThan(0);
  expect(await page.locator(".CodeMirror-code").textContent()).not.toMatch(/PREFIX/);
  expect(await page.locator(".parseErrorIcon, .cm-error").count()).toBe(0);
  await page.keyboard.type(" nosuch:thing");
  await page.locator(".parseErrorIcon").waitFor();
});

test("an example that needs an endpoint asks for one, and runs on it", async () => {
  const linked = (await taxonomy(project)).flatMap(({ links }) => links.slice(0, 1));
  const subjects = linked.map((iri) => `<${iri}> <http://purl.org/dc/terms/subject> <urn:category:all> .`);
  const { host, endpoint } = await localEndpoint(subjects.join("\n"));
  const { server, page } = await otherServer({ allowedHosts: [host] });
  await page.goto(`${server.url}#/sparql?example=shared-categories`);
  await page.getByRole("dialog").getByLabel("Endpoint").fill(endpoint);
  await page.keyboard.press("Enter");
  await page.getByRole("tab", { name: "shared-categories" }).waitFor();
  await page.locator(".yasqe_queryButton:visible").click();
  await page.locator(".yasr td", { hasText: "urn:category:all" }).waitFor();
});

test("a topic's link lists as many APIs as the topic says", async () => {
  for (const { concept, apis } of (await topics(project)).slice(0, 3)) {
    await open(`topics?${new URLSearchParams({ topic: concept })}`);
    await bench.page.getByRole("link", { name: `All ${apis} APIs of this topic` }).click();
    await eventually(() => bench.page.locator(".results [role=status]").textContent()).toBe(`${apis} APIs`);
  }
});

test("the heat map's column names stay in sight over its last row", async () => {
  await open("topics?figure=similarity");
  const [names, lastCell] = [bench.page.locator(".chart text").first(), bench.page.locator(".chart rect").last()];
  await lastCell.scrollIntoViewIfNeeded();
  const [frame, top, bottom] = await Promise.all(
    [bench.page.locator(".heat-map"), names, lastCell].map((one) => one.boundingBox()),
  );
  expect(await bench.page.locator(".heat-map").evaluate(({ scrollTop }) => scrollTop)).toBeGreaterThan(500);
  expect(top.y).toBeGreaterThanOrEqual(Math.max(0, frame.y));
  expect(bottom.y).toBeLessThan(frame.y + frame.height);
});

test("a phrase that starts on a highlighted word can be selected with the mouse", async () => {
  const { page } = bench;
  await open("documents");
  const word = page.locator(".mention").first();
  const { x, y, width, height } = await word.boundingBox();
  await page.mouse.move(x + 1, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width + 60, y + height / 2, { steps: 4 });
  await page.mouse.up();
  await eventually(() => page.getByLabel("Select a phrase").inputValue()).toMatch(
    new RegExp(`^${await word.textContent()} \\w`),
  );
  expect(page.url()).toContain("#/documents");
});

test("Enter goes from the catalogue's search box to the first match", async () => {
  await open("catalogue");
  await shown("220 APIs");
  await bench.page.keyboard.press("/");
  await bench.page.keyboard.type("skyscanner");
  await shown(/^1 API$/);
  await bench.page.keyboard.press("Enter");
  await bench.page.keyboard.press("Enter");
  await bench.heading("Skyscanner");
});

test("signs in on a page, or at an address whose token has a +", async () => {
  const token = "a+token/for+this+test";
  const { server, page } = await otherServer({ token });
  await page.getByLabel("Token").fill("a-wrong-token");
  await page.getByRole("button", { name: "Sign in" }).click();
  await page.getByText("The token is wrong.").waitFor();
  await page.getByLabel("Token").fill(token);
  await page.keyboard.press("Enter");
  await page.getByRole("treeitem").first().waitFor();

  await page.context().clearCookies();
  await page.goto(`${new URL("/", server.url)}?token=${token}`);
  await page.getByRole("treeitem").first().waitFor();
});
