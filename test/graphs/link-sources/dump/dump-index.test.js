import { existsSync, readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { BlockFileWriter, readValues } from "../../../../pipeline/graphs/link-sources/dump/block-file.js";
import { dumpSource, indexDump } from "../../../../pipeline/graphs/link-sources/dump/dump-index.js";
import { packageFile } from "../../../../pipeline/package-files.js";
import { page, resource, WORLD } from "../../../support/dbpedia.js";
import { workspace } from "../../../support/project.js";

const { folder, write } = workspace();
const [index, spill] = ["index", "spill"].map((name) => join(folder, name));
const BZIP2 = packageFile("test/fixtures/linking/three-streams.ttl.bz2");

async function titlesIn(path, keys) {
  await indexDump([path], index, spill);
  return dumpSource(index)
    .named(keys)
    .map(({ object }) => object)
    .sort();
}

function save(entries) {
  const writer = new BlockFileWriter(spill);
  for (const [key, value] of entries) writer.add(key, value);
  writer.save(index);
  writer.close();
}

describe("a block file", () => {
  it("gives what a filter over its lines would", () => {
    const key = fc.stringMatching(/^[abé]{0,3}$/);
    const entries = fc.array(fc.tuple(key, fc.stringMatching(/^[ab😀\t]{0,4}$/u)), { maxLength: 40 });
    const agrees = fc.property(entries, key, (lines, wanted) => {
      save(lines);
      expect(readValues(index, [wanted])).toEqual(lines.filter(([own]) => own === wanted).map(([, value]) => value));
    });
    fc.assert(agrees, { seed: 4, numRuns: 25 });
  });

  it("keeps the lines that it had to spill, in order", () => {
    const values = Array.from({ length: 3000 }, (_, count) => `${count} ${"é".repeat(300)}`);
    save(
      values.flatMap((value, count) => [
        ["same", value],
        [`key${count}`, value.repeat(5)],
      ]),
    );
    expect(readValues(index, ["same"])).toEqual(values);
    expect(readValues(index, ["key2999", "absent"])).toEqual([values[2999].repeat(5)]);
    expect(existsSync(spill)).toBe(false);
  });

  it("names its damage", () => {
    save([["key", "value"]]);
    truncateSync(index, 1000);
    expect(() => readValues(index, ["key"])).toThrow("Import its dump again");
  });
});

describe("indexDump", () => {
  it("files namesakes together, and leaves out category pages", async () => {
    const expected = ["Python", "Python (genus)", "Python (programming language)"];
    expect(await titlesIn(write("world.nt", WORLD), ["python"])).toEqual(expected);
    expect(await titlesIn(write("world.nt.gz", gzipSync(WORLD)), ["python"])).toEqual(expected);
  });

  it("reads every stream of a .bz2 file, though a line spans two", async () => {
    expect(await titlesIn(BZIP2, ["alpha", "beta", "cafe"])).toEqual(["Alpha", "Beta", "Café"]);
  });

  it("reads the Databus's .bzip2 files", async () => {
    expect(await titlesIn(write("labels_lang=en.ttl.bzip2", readFileSync(BZIP2)), ["alpha"])).toEqual(["Alpha"]);
  });

  it("leaves out and counts the malformed lines that releases have", async () => {
    const line = (title, text) =>
      `<${resource("")}${title}> <http://www.w3.org/2000/01/rdf-schema#label> "${text}"@en .\n`;
    const malformed = [line('Car_\\"I\\"', "a"), line("Two words", "a"), line("Kana", "\\u30BF\\u30A b")];
    const sound = [line("Caf\\u00E9", "Caf\\u00E9"), line("Path", 'C:\\\\users \\"x\\" <a b>'), line("Één", "Één")];
    const path = write("faulty.ttl", [...malformed, ...sound].join(""));
    expect(await indexDump([path], index, spill)).toEqual({ statements: 3, labels: 3, malformed: 3 });
  });

  it("finds a resource by a label that is not its title, in Turtle and N-Quads", async () => {
    const statement = `<${resource("Germany")}> <http://www.w3.org/2000/01/rdf-schema#label> "Deutsch\\tland"@de`;
    for (const text of [`${statement} ; a <urn:x:Place> .`, `${statement} <urn:x:graph> .`]) {
      expect(await titlesIn(write("other.ttl", text), ["deutschland"])).toEqual(["Deutsch land"]);
    }
  });

  it.each([
    ["cut.nt.gz", gzipSync(WORLD).subarray(0, 300), "unexpected end of file"],
    ["cut.ttl.bz2", readFileSync(BZIP2).subarray(0, -20), "cut.ttl.bz2 cannot be read"],
    ["plain.bz2", WORLD, "plain.bz2 cannot be read"],
    ["cut.nt", page("Alpha") + page("Beta").slice(0, -9), "on line 2"],
    ["open.ttl", `<urn:x:a> <urn:x:b> """${"text\n".repeat(2_000_000)}`, "longer than 8 MB"],
    ["other.nt", '<urn:x:a> <http://www.w3.org/2000/01/rdf-schema#label> "a" .', "--as reference"],
    ["empty.nt", "", "has no label"],
  ])("refuses %s", async (name, content, message) => {
    await expect(indexDump([write(name, content)], index, spill)).rejects.toThrow(message);
  });
});
