import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { readDocuments } from "../../../pipeline/catalogue/documents/read-documents.js";
import { localServer } from "../../support/local-server.js";
import { fileWith, folderWith } from "../sample-files.js";

test("a folder of mixed files becomes plain text, a paragraph a line", async () => {
  const folder = folderWith({
    "a.txt": "Animals such as\ndogs bark.\n\nCats do not.",
    "b/page.html": "<title>Birds</title><nav>Home</nav><script>x()</script><p>Owls &amp;\n<b>hawks</b></p><p>fly</p>",
    "c.md": "---\ntitle: 'Fish'\n---\nFish such as [cod](https://example.org).\n\n```\ncode\n```\n",
    "d.jsonl.gz": gzipSync('{"id": 1, "title": "Ants", "text": "Ants dig."}\n{"text": "Bees hum."}\n'),
    "e.png": "not text",
  });
  const { documents, notes } = await readDocuments(folder);
  expect(documents).toEqual([
    { id: "a.txt", text: "Animals such as dogs bark.\nCats do not." },
    { id: "b/page.html", title: "Birds", text: "Owls & hawks\nfly" },
    { id: "c.md", title: "Fish", text: "Fish such as cod." },
    { id: "1", title: "Ants", text: "Ants dig." },
    { id: "d.jsonl.gz#2", text: "Bees hum." },
  ]);
  expect(notes[1]).toContain("Skipped 1 file");
});

test("a line with no text is reported, or skipped", async () => {
  const file = fileWith("a.jsonl", '{"text": "One."}\n{"title": "Two"}');
  await expect(readDocuments(file)).rejects.toThrow('a.jsonl, line 2: the record has no "text"');
  expect((await readDocuments(file, { skipInvalid: true })).documents).toHaveLength(1);
});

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
    const reading = await readDocuments(site.origin);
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
    expect(textsOf(await readDocuments(site.origin))).toEqual(["Home", "One", "Two"]);
    expect(textsOf(await readDocuments(site.origin, { depth: 0 }))).toEqual(["Home"]);
    const cut = await readDocuments(site.origin, { maxPages: 2 });
    expect(textsOf(cut)).toEqual(["Home", "One"]);
    expect(cut.notes[1]).toContain("--max-pages");
  });

  test.each([
    ["User-agent: tagloom\nDisallow: /", /robots\.txt/],
    [{ status: 500 }, /HTTP 500/],
  ])("takes nothing when robots.txt is %j", async (robots, message) => {
    const site = await siteWith({ "/robots.txt": robots, "/": page("Home") });
    await expect(readDocuments(site.origin)).rejects.toThrow(message);
    expect(site.requests).toHaveLength(1);
  });

  test("decodes a page as it declares", async () => {
    const headers = { "content-type": "text/html; charset=iso-8859-1" };
    const site = await siteWith({ "/": { status: 200, headers, body: Buffer.from("<p>Café</p>", "latin1") } });
    expect(textsOf(await readDocuments(site.origin))).toEqual(["Café"]);
  });
});
