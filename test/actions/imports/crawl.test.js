import { describe, expect, test } from "vitest";
import { crawlSite } from "../../../pipeline/actions/imports/crawl/crawl-site.js";
import { permissionsIn } from "../../../pipeline/actions/imports/crawl/robots.js";
import { localServer } from "../../support/local-server.js";

describe("gathering from a site", () => {
  const page = (text, ...links) => `<p>${text}</p>${links.map((link) => `<a href="${link}"></a>`).join("")}`;
  const siteWith = (pages) =>
    localServer((response, { url }) => {
      const content = pages[url] ?? { status: 404 };
      if (typeof content === "string") response.writeHead(200, { "content-type": "text/html" }).end(content);
      else response.writeHead(content.status, content.headers).end(content.body);
    });
  const redirect = (location) => ({ status: 302, headers: { location } });
  const textsOf = ({ documents }) => documents.map(({ text }) => text);

  test("stays on the site and obeys robots.txt, through redirects too", async () => {
    const other = await siteWith({ "/": page("Other") });
    const site = await siteWith({
      "/robots.txt": "User-agent: *\nDisallow: /private",
      "/": page("Home", "/a#top", "a", "/private/x", "/away", "/sneak", "/gone", "/hidden", other.origin),
      "/a": page("A", "/"),
      "/away": redirect(other.origin),
      "/sneak": redirect("/private/y"),
      "/hidden": `<meta name="robots" content="noindex, nofollow">${page("Hidden", "/beyond")}`,
    });
    const reading = await crawlSite(site.origin);
    expect(textsOf(reading)).toEqual(["Home", "A"]);
    expect(site.requests.map(({ url }) => url)).toEqual([
      "/robots.txt",
      "/",
      "/a",
      "/away",
      "/sneak",
      "/gone",
      "/hidden",
    ]);
    expect(other.requests).toEqual([]);
    expect(reading.notes.filter((note) => note.startsWith("Skipped"))).toHaveLength(4);
  });

  test("is bounded in depth, count and size", async () => {
    const site = await siteWith({
      "/": page("Home", "/1", "/huge"),
      "/1": page("One", "/2"),
      "/2": page("Two", "/3"),
      "/3": page("Three"),
      "/huge": page("x".repeat(6_000_000)),
    });
    expect(textsOf(await crawlSite(site.origin))).toEqual(["Home", "One", "Two"]);
    expect(textsOf(await crawlSite(site.origin, { depth: 0 }))).toEqual(["Home"]);
    const cut = await crawlSite(site.origin, { maxPages: 2 });
    expect(textsOf(cut)).toEqual(["Home", "One"]);
    expect(cut.notes[1]).toContain("--max-pages");
  });

  test.each([
    ["User-agent: tagloom\nDisallow: /", /robots\.txt/],
    [{ status: 500 }, /HTTP 500/],
  ])("takes nothing when robots.txt is %j", async (robots, message) => {
    const site = await siteWith({ "/robots.txt": robots, "/": page("Home") });
    await expect(crawlSite(site.origin)).rejects.toThrow(message);
    expect(site.requests).toHaveLength(1);
  });

  test("decodes a page as it declares", async () => {
    const headers = { "content-type": "text/html; charset=iso-8859-1" };
    const site = await siteWith({ "/": { status: 200, headers, body: Buffer.from("<p>Café</p>", "latin1") } });
    expect(textsOf(await crawlSite(site.origin))).toEqual(["Café"]);
  });
});

test.each([
  ["max-image-preview:none", true, true],
  ["index, max-image-preview: none, nofollow", true, false],
  ["otherbot: noindex, nofollow", true, true],
  ["otherbot: nofollow, Tagloom: noindex", false, true],
  ["tagloom: max-image-preview:none", true, true],
  ["unavailable_after: Friday, 25-Jun-30 15:00:00 PST, noindex", false, true],
  ["NOINDEX NOFOLLOW", false, false],
  ["none", false, false],
])("the robots rules %j allow indexing: %s, and following: %s", (rules, mayIndex, mayFollow) => {
  expect(permissionsIn([rules])).toEqual({ mayIndex, mayFollow });
});
