import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { readDocuments } from "../../../pipeline/catalogue/documents/read-documents.js";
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
