import fc from "fast-check";
import { expect, test } from "vitest";
import {
  decideFile,
  decideOutline,
  decidePairs,
  decisions,
  edit,
  importSources,
  outline,
  run,
  undo,
} from "../../pipeline/index.js";
import { EXAMPLE_CATALOGUE, workspace } from "../support/project.js";
import { LABELS, learnedProject, MACHINE_TREE, parentsOf } from "./support.js";

/** Gives `list(...rows)`, which writes rows such as "  Hotels [drop]" with the codes that the outline has now. */
async function printed(project, options) {
  const text = await outline(project, options);
  const codes = new Map([...text.matchAll(/- (.+) (\(\d+\) #\S+)$/gm)].map(([, label, code]) => [label, code]));
  const line = (row) => {
    const [, indent, label, name = label, mark = ""] = /^( *)(.+?)(?: -> (.+?))?( \[.*\])?$/.exec(row);
    return `${indent}- ${name} ${codes.get(label) ?? ""}${mark}`;
  };
  return { text, list: (...rows) => rows.map(line).join("\n") };
}

const labelsIn = (text) => text.match(/^ *- .+(?= \(\d+\))/gm).map((line) => line.replace("- ", ""));

test("an outline is cut by depth, by APIs or to a branch", async () => {
  const { project } = await learnedProject();
  const cut = async (options) => labelsIn(await outline(project, options));
  expect(await cut({ depth: 1 })).toEqual(["Travel", "Music", "Weather"]);
  expect(await cut({ minApis: 3 })).toEqual(["Travel", "  Lodging", "  Transit", "Music"]);
  expect(await cut({ concept: "Lodging", depth: 2 })).toEqual(["Travel", "  Lodging", "    Hotels"]);
});

test("an outline that is read back unchanged records nothing, however it is cut or saved", async () => {
  const { project, write } = workspace({ references: false });
  const odd = ["a [drop]", "b (12)", "- c", "1. d", "<!-- e", "f #abcdefghijkl-1", "g\th", "```"];
  await run(project, { inputs: [EXAMPLE_CATALOGUE, write("odd.jsonl", [{ id: "odd", tags: odd }])] });
  await decidePairs(
    project,
    ["a [drop]", "b (12)"].map((parent) => ({ child: "- c", parent, verdict: "accept" })),
  );
  const whole = await outline(project);
  const saved = [
    whole,
    await outline(project, { depth: 2, minApis: 3 }),
    await outline(project, { concept: "b (12)" }),
    `\ufeff${whole.replaceAll("\n", "\r\n")}`,
    `\`\`\`markdown\n${whole.replace(/^( *)- /gm, (_, indent) => `${"\t".repeat(indent.length / 2)}* `)}\`\`\`\n`,
  ];
  for (const text of saved) {
    expect(await decideFile(project, write("tree.md", text))).toMatchObject({ recorded: [], warnings: [] });
  }
});

test("edits are listed first, recorded as one batch, and undone as one", async () => {
  const { project } = await learnedProject();
  const { list } = await printed(project, { depth: 2 });
  const text = list(
    ...["Leisure", "  Music -> Sound", "    Lyrics [merge]", "  Travel [drop]", "    Lodging", "    Transit"],
    "Weather [merge into Transit]",
  );
  const preview = await decideOutline(project, text, { dryRun: true });
  expect(await decisions(project)).toEqual([]);
  const { recorded, created } = await decideOutline(project, text);
  const sentences = (rows) => rows.map(({ sentence }) => sentence);
  expect([sentences(preview.recorded), created]).toEqual([sentences(recorded), ["Leisure"]]);
  expect(await parentsOf(project)).toEqual({
    ...{ Leisure: "", Sound: "Leisure", Lodging: "Leisure", Transit: "Leisure" },
    // These were left out or deleted, and follow their parents.
    ...{ Jazz: "Sound", Hotels: "Lodging", Hostels: "Hotels", Trams: "Transit", Luggage: "Transit" },
  });
  expect((await decideOutline(project, text)).recorded).toEqual([]);
  await undo(project);
  expect(await parentsOf(project)).toEqual(MACHINE_TREE);
});

test("a stale outline undoes no newer decision, and its other edits count", async () => {
  const { project } = await learnedProject();
  const { text, list } = await printed(project);
  await edit(project, [
    { edit: "move", concept: "Jazz", parent: "Weather" },
    { edit: "rename", concept: "Hotels", label: "Inns" },
    { edit: "merge", concept: "Luggage", into: "Trams" },
    { edit: "drop", concept: "Lyrics" },
    { edit: "accept", concept: "Transit" },
  ]);
  const newer = await parentsOf(project);
  expect(await decideOutline(project, text)).toMatchObject({
    recorded: [],
    warnings: [expect.stringMatching(/3 lines/)],
  });
  const { warnings } = await decideOutline(
    project,
    list(
      "Travel",
      "  Jazz",
      "  Lyrics",
      "  Lodging",
      "    Hotels -> Motels",
      "Transit",
      "Weather [drop]",
      "Music",
      "  Hostels",
    ),
  );
  expect(warnings.filter((warning) => warning.includes("newer decision"))).toHaveLength(4);
  expect(await parentsOf(project)).toEqual({ ...newer, Hostels: "Music" });
});

test("a line that is moved replaces only the parent that it was under", async () => {
  const { project } = await learnedProject();
  await decidePairs(
    project,
    ["Music", "Weather"].map((parent) => ({ child: "Jazz", parent, verdict: "accept" })),
  );
  const { list } = await printed(project, { concept: "Music" });
  await decideOutline(project, list("Music", "  Lyrics", "    Jazz"));
  expect((await parentsOf(project)).Jazz).toBe("Lyrics,Weather");
});

test.each([
  [["Music", "  Jazz [merge into Hotles]"], 'line 2: No concept is named "Hotles". Did you mean "Hotels"?'],
  [["Music", "  Jazz [delete]"], "line 2: Only [drop]"],
  [["Music", "  Jazz", "    Music"], "would be under itself"],
  [["Music [merge]"], "line 1: [merge] needs"],
  [["Music", "  Jazz -> Travel"], 'line 2: Another concept is named "Travel"'],
  [["Music", "  Swing #abc123xyz"], "line 2: Its #code is damaged"],
])("%j is refused whole", async (rows, message) => {
  const { project } = await learnedProject();
  await expect(decideOutline(project, (await printed(project)).list(...rows, "Fresh"))).rejects.toThrow(message);
  expect(await decisions(project)).toEqual([]);
});

test("an agent's outline cannot move what a person placed", async () => {
  const { project } = await learnedProject();
  await edit(project, { edit: "accept", concept: "Jazz" });
  const text = (await printed(project)).list("Weather", "  Jazz");
  await expect(decideOutline(project, text, { agent: "helper" })).rejects.toThrow("line 2: An agent cannot override");
});

const HEADINGS = ["First heading", "Second heading"];
const ALL = [...LABELS, ...HEADINGS];
const choice = fc.record({
  fate: fc.constantFrom("keep", "keep", "keep", "keep", "rename", "drop", "merge"),
  // With no step, a line stays under its parent if it can.
  step: fc.option(fc.nat(ALL.length)),
  target: fc.nat(ALL.length),
});

/** Any forest over the labels with any marks, as rows of an outline, and the tree that it should give. */
function editedOutline(order, choices, before) {
  const nodes = order.map((label, at) => ({ label, ...choices[at], children: [] }));
  const tops = [];
  for (const [at, node] of nodes.entries()) {
    if (HEADINGS.includes(node.label)) node.fate = "keep";
    const earlier = nodes.slice(0, at);
    node.parent = node.step === null ? earlier.find(({ label }) => label === before[node.label]) : earlier[node.step];
    (node.parent?.children ?? tops).push(node);
    const kept = earlier.filter(({ fate }) => fate === "keep" || fate === "rename");
    node.into = kept[node.target % kept.length];
    if (node.fate === "merge" && !node.into) node.fate = "keep";
    node.name = node.fate === "rename" ? `${node.label} anew` : node.label;
  }
  const standing = (node) =>
    node?.fate === "drop" ? standing(node.parent) : node?.fate === "merge" ? node.into : node;
  const rowsOf = (node, indent) => {
    const mark = { rename: ` -> ${node.name}`, drop: " [drop]", merge: ` [merge into ${node.into?.name}]` }[node.fate];
    return [indent + node.label + (mark ?? ""), ...node.children.flatMap((child) => rowsOf(child, `${indent}  `))];
  };
  const tree = nodes.flatMap((node) =>
    standing(node) === node ? [[node.name, standing(node.parent)?.name ?? ""]] : [],
  );
  return { rows: tops.flatMap((top) => rowsOf(top, "")), tree: Object.fromEntries(tree) };
}

async function curatedProject() {
  const space = workspace({ references: false });
  const statements = Object.entries(MACHINE_TREE).map(
    ([child, parent]) => `:${child} a skos:Concept ${parent && `; skos:broader :${parent}`} .`,
  );
  const head = "@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix : <https://example.org/> .";
  await importSources(space.project, [space.write("terms.ttl", [head, ...statements].join("\n"))], { as: "ontology" });
  return space;
}

test.each([
  ["learned", learnedProject],
  ["curated", curatedProject],
])("any edited outline of a %s tree gives exactly that tree", async (_, start) => {
  const { project } = await start();
  const orders = fc.oneof(fc.shuffledSubarray(ALL, { minLength: ALL.length }), fc.constant(ALL.toReversed()));
  const choices = fc.array(choice, { minLength: ALL.length, maxLength: ALL.length });
  const property = fc.asyncProperty(orders, choices, async (order, chosen) => {
    const { rows, tree } = editedOutline(order, chosen, MACHINE_TREE);
    await decideOutline(project, (await printed(project)).list(...rows));
    expect(await parentsOf(project), rows.join("\n")).toEqual(tree);
    await undo(project);
    expect(await parentsOf(project)).toEqual(MACHINE_TREE);
  });
  await fc.assert(property, { seed: 15, numRuns: Number(process.env.RUNS ?? 15), endOnFailure: true });
});
