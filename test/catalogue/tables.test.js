import { gzipSync } from "node:zlib";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { readSample, recordsOf } from "./sample-files.js";

const expected = [
  { name: "Météo", description: "Rain, wind – “live”", tags: ["Weather", "Maps"] },
  { name: "Pay", description: "Takes €", tags: ["Finance"] },
];
const table = (mark, tags = "Weather|Maps") =>
  `Name${mark}Description${mark}Tags\nMétéo${mark}"Rain, wind – “live”"${mark}"${tags}"\nPay${mark}Takes €${mark}Finance\n`;
const tagsIn = async (header, cells, options) => {
  const rows = cells.map((cell, index) => `api ${index},"${cell.replaceAll('"', '""')}"`);
  return (await recordsOf("a.csv", [`name,${header}`, ...rows].join("\n"), options)).map(({ tags }) => tags);
};

describe("a table reads the same", () => {
  test.each([
    ["with commas", "a.csv", table(",")],
    ["with semicolons between columns and tags", "a.csv", table(";", "Weather; Maps")],
    ["with tabs", "a.tsv", table("\t", "Weather, Maps")],
    ["with a declared delimiter", "a.csv", `sep=;\n${table(";")}`],
    ["with a BOM and CRLF", "a.csv", `\ufeff${table(",").replaceAll("\n", "\r\n")}`],
    ["as Excel's Unicode text", "a.txt", Buffer.from(`\ufeff${table("\t")}`, "utf16le")],
    ["under a title, among empty rows", "a.csv", `Our APIs, 2024;;\n;;\n\n${table(";")};;\n`],
    ["above totals and a remark", "a.csv", `${table(",")}Total,,2\n\nSource: our portal\n`],
    ["with its header repeated", "a.csv", table(",").replace("Pay", "Name,Description,Tags\nPay")],
    ["with spaces after its commas", "a.csv", table(", ")],
    ["compressed", "a.csv.gz", gzipSync(table(","))],
    ["with no extension", "apis", table(",")],
  ])("%s", async (_case, name, content) => expect(await recordsOf(name, content)).toEqual(expected));
});

describe("tags", () => {
  test.each([
    [
      ["a, b", "b,c"],
      [
        ["a", "b"],
        ["b", "c"],
      ],
    ],
    [
      ["a;b", "b, c"],
      [
        ["a", "b"],
        ["b", "c"],
      ],
    ],
    [
      ["Food, drink;Travel", "Maps;Travel"],
      [
        ["Food, drink", "Travel"],
        ["Maps", "Travel"],
      ],
    ],
    [
      ["a / b", "b / c"],
      [
        ["a", "b"],
        ["b", "c"],
      ],
    ],
    [
      ["a###b", "c###d"],
      [
        ["a", "b"],
        ["c", "d"],
      ],
    ],
    [
      ["#maps #C#", "#geo"],
      [["maps", "C#"], ["geo"]],
    ],
    [
      ["CI/CD", "Git", "R&D"],
      [["CI/CD"], ["Git"], ["R&D"]],
    ],
    [
      ["R&amp;amp;D", "Art &amp; Design"],
      [["R&D"], ["Art & Design"]],
    ],
    [
      ["['a, b', \"c's\"]", "[]"],
      [["a, b", "c's"], []],
    ],
    [
      ["a;a;;b;", "N/A"],
      [["a", "b"], []],
    ],
  ])("in %j", async (cells, tags) => expect(await tagsIn("tags", cells)).toEqual(tags));

  test("a category whose name has a comma stays whole", async () => {
    const cells = ["Business, economy", "Health", "Business, economy"];
    expect(await tagsIn("Category", cells)).toEqual(cells.map((cell) => [cell]));
  });

  test("an unclear separator stops the import until it is named", async () => {
    const cells = ["a, b; c", "d, e"];
    await expect(tagsIn("tags", cells)).rejects.toThrow(/";" or ",".*--tag-separator/);
    expect(await tagsIn("tags", cells, { tagSeparator: ";" })).toEqual([["a, b", "c"], ["d, e"]]);
  });

  test.each(["Tag 1,tag_2,TAG3", "tag,tag,tag", "Tags,,", "Primary Category,Secondary Categories,Keywords"])(
    "spread over the columns %s",
    async (header) => expect((await recordsOf("a.csv", `name,${header}\nA,x,y,z`))[0].tags).toEqual(["x", "y", "z"]),
  );

  test("one row for each tag of an id makes one record", async () => {
    const records = await recordsOf("a.csv", "id,name,tag\n1,A,x\n1,A,y\n2,B,x");
    expect(records.map(({ tags }) => tags)).toEqual([["x", "y"], ["x"]]);
  });
});

describe("fields", () => {
  test("the notes say what was taken and what was passed over", async () => {
    const { notes } = await readSample("a.csv", "API Name,Summary,DESCRIPTION,Keywords\nA,short,long,x;y");
    expect(notes[0]).toContain('name from "API Name", description from "DESCRIPTION" (not "Summary"');
    expect(notes[0]).toContain('tags from "Keywords" split at ";"');
  });

  test("equally good names stop the import, and an option settles it", async () => {
    const text = "name,desc,description\nA,one,two";
    await expect(readSample("a.csv", text)).rejects.toThrow(/"desc", "description".*--description-field/);
    expect((await recordsOf("a.csv", text, { fields: { description: "desc" } }))[0].description).toBe("one");
  });

  test("prose under an unknown name is offered, not dropped", async () => {
    const text = "name,pitch,area\nA,Sends messages to any phone,sms";
    await expect(readSample("a.csv", text)).rejects.toThrow('Candidates: "pitch"');
    const [record] = await recordsOf("a.csv", text, { fields: { description: "Pitch", tags: "area" } });
    expect(record).toEqual({ name: "A", description: "Sends messages to any phone", tags: ["sms"] });
    await expect(readSample("a.csv", text, { fields: { tags: "x" } })).rejects.toThrow('no field "x"');
  });

  test("a table with no header is told so", async () => {
    await expect(readSample("a.csv", "Pay,Takes cards in any shop,finance\nMaps,Draws,geo")).rejects.toThrow(
      "not a header",
    );
  });

  test("namesakes are both kept, and exact duplicates are reported", async () => {
    const reading = await readSample("a.csv", ",name,description\n0,A,one\n1,A,two\n2,A,one");
    expect(reading.records.map(({ description }) => description)).toEqual(["one", "two"]);
    expect(reading.notes).toContain("Dropped 1 exact duplicate.");
    expect(await recordsOf("a.csv", "name\nA\nA", { keepDuplicates: true })).toHaveLength(2);
  });
});

describe("broken rows", () => {
  test.each([
    ["too many cells", "3,C,x,y", /line 4: the row has 4 cells and the header 3/],
    ["too few cells", "3,C", /line 4: the row has 2 cells/],
    ["a quote that is never closed", '3,C,"x', /line 4: a quoted cell is not closed/],
    ["another record's id", "1,C,x", /line 4: the id "1" is that of a different record, on line 2/],
  ])("%s", async (_case, row, message) => {
    const text = `id,name,description\r\n1,A,"two\r\nlines"\r\n${row}\r\n4,D,a 5 inch disk\r\n`;
    await expect(readSample("a.csv", text)).rejects.toThrow(message);
    const { records, invalid } = await readSample("a.csv", text, { skipInvalid: true });
    expect(records.map(({ name }) => name)).toEqual(["A", "D"]);
    expect(invalid).toEqual([expect.stringMatching(message)]);
  });

  test("an open quote does not swallow the next row", async () => {
    await expect(readSample("a.csv", 'name,description\nA,"one\nB,"two"\nC,three')).rejects.toThrow(/line 2: a quoted/);
  });

  test("a quote inside a cell is text", async () => {
    const records = await recordsOf("a.tsv", 'name\tdescription\nA\ta 5" disk\nB\t"Best" maps');
    expect(records.map(({ description }) => description)).toEqual(['a 5" disk', '"Best" maps']);
  });
});

test("bytes in another encoding need the option, and then come out right", async () => {
  const bytes = Buffer.from("name,description\nCaf\xe9,\x935 \x80\x94", "latin1");
  await expect(readSample("a.csv", bytes)).rejects.toThrow("--encoding");
  await expect(readSample("a.csv", Buffer.from("name\nA", "utf16le"))).rejects.toThrow("--encoding");
  const [record] = await recordsOf("a.csv", bytes, { encoding: "windows-1252" });
  expect(record).toMatchObject({ name: "Café", description: "“5 €”" });
});

test("a workbook's catalogue is found among its sheets, and two candidates need a choice", async () => {
  const apis = [
    ["id", "name", "tags"],
    [7, "A", "x, y"],
  ];
  const workbook = (sheets) =>
    writeWorkbook(Object.entries(sheets).map(([sheet, data]) => ({ sheet, data }))).toBuffer();
  const records = await recordsOf("a.xlsx", await workbook({ Cover: [["About"], ["Our list"]], APIs: apis }));
  expect(records).toEqual([{ id: "7", name: "A", description: "", tags: ["x", "y"] }]);
  const two = await workbook({ Old: apis, New: apis });
  await expect(readSample("a.xlsx", two)).rejects.toThrow(/"Old", "New".*--sheet/);
  expect(await recordsOf("a.xlsx", two, { sheet: "new" })).toEqual(records);
});

test("a stray cell in the far corner of a sheet is refused, not filled out", async () => {
  const parts = unzipSync(await writeWorkbook([["name"], ["A"]]).toBuffer());
  const sheet = "xl/worksheets/sheet1.xml";
  const stray = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>';
  parts[sheet] = strToU8(strFromU8(parts[sheet]).replace("</sheetData>", stray));
  await expect(readSample("a.xlsx", zipSync(parts))).rejects.toThrow("limit of 20000000 cells");
});
