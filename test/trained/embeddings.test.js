import { rmSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { configure } from "../../pipeline/actions/settings.js";
import { openProject } from "../../pipeline/store/project.js";
import { apiPassage, embedderOf } from "../../pipeline/trained/embeddings.js";
import { workspace } from "../support/project.js";

const model = vi.hoisted(() => ({}));
vi.mock("../../pipeline/trained/sentence-model.js", () => ({
  async loadSentenceModel() {
    model.loads++;
    return async (text) => {
      if (text === model.failsAt) throw new Error("cancelled");
      if (text.startsWith("text")) model.seen.push(text);
      return model.isOther ? Float32Array.of(0, 0, 1) : Float32Array.of(3, 4, 0);
    };
  },
}));

let folder;
const texts = (count) => Array.from({ length: count }, (_, at) => `text ${at}`);
const embedAfresh = async (...input) => embedderOf(await openProject(folder).read()).embed(...input);

beforeEach(async () => {
  Object.assign(model, { failsAt: undefined, isOther: false });
  const { project } = workspace({ references: false });
  await configure(project, { embeddings: "some/model" });
  folder = project.folder;
  Object.assign(model, { loads: 0, seen: [] });
});

test("only new texts are embedded, and known ones load no model", async () => {
  const first = await embedAfresh(["text 0", "text 1", "text 0"]);
  expect([...first.values.slice(0, 3)]).toEqual([0.6, 0.8, 0].map((value) => expect.closeTo(value, 2)));
  await embedAfresh(texts(3));
  expect(await embedAfresh(["text 0", "text 1", "text 0"])).toEqual(first);
  expect(model).toMatchObject({ loads: 2, seen: texts(3) });
});

test("a cancelled run keeps what it has", async () => {
  model.failsAt = "text 1100";
  await expect(embedAfresh(texts(1200))).rejects.toThrow("cancelled");
  Object.assign(model, { failsAt: undefined, seen: [] });
  await embedAfresh(texts(1200));
  expect(model.seen).toEqual(texts(1200).slice(1000));
});

test("a query is not kept", async () => {
  for (const _ of [1, 2]) await embedAfresh(texts(1), { keep: false });
  expect(model.seen.length).toBe(2);
});

test("vectors of two models under one name are never mixed", async () => {
  model.isOther = true;
  await expect(embedAfresh(texts(1))).rejects.toThrow(/no longer the model/);
  rmSync(join(folder, "cache"), { recursive: true });
  expect([...(await embedAfresh(texts(1))).values]).toEqual([0, 0, 1]);
});

test("a passage names its API once, and ends at a word", () => {
  expect(apiPassage({ name: "Till", description: "Till takes cards" })).toBe("Till takes cards");
  expect(apiPassage({ name: "Till", description: "payments ".repeat(99) })).toMatch(/^Till\.( payments){43}$/);
});
