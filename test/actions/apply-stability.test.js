import { readFileSync } from "node:fs";
import { stringify as toCsv } from "csv-stringify/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify as toYaml } from "yaml";
import { applyTags } from "../../pipeline/actions/apply.js";
import { edit } from "../../pipeline/actions/edits.js";
import { importSources } from "../../pipeline/actions/import.js";
import { readTaggedApis } from "../../pipeline/graphs/apis.js";
import { readConcepts } from "../../pipeline/graphs/concepts.js";
import { workspace } from "../support/project.js";

const TAGS = [
  "Hotels",
  "hotel",
  "Hostels",
  "Machine Learning",
  "machine-learning",
  "R&D",
  "C#",
  "no",
  "Web 2.0",
  "Café",
];
const NAMES = ["Alpha", "Beta", "Gamma"];
const documents = (apis, shape, options) => apis.map((api) => toYaml(shape(api), options)).join("---\n");
const FORMATS = {
  "a.csv": (apis) =>
    toCsv(
      apis.map((api) => ({ ...api, tags: api.tags.join("; ") })),
      { header: true },
    ),
  "a.json": (apis) => JSON.stringify(apis, null, 2),
  "flow.yaml": (apis) => toYaml(apis, { collectionStyle: "flow" }),
  "apis.yaml": (apis) => toYaml({ specificationVersion: "0.16", apis }, { indentSeq: false }),
  "backstage.yaml": (apis) =>
    documents(apis, (metadata) => ({ apiVersion: "backstage.io/v1alpha1", kind: "API", metadata })),
  "openapi.yaml": (apis) =>
    documents(apis, ({ name, tags }) => ({
      openapi: "3.1.0",
      info: { title: name },
      tags: tags.map((tag) => ({ name: tag })),
      paths: { "/": { get: { tags: tags.slice(1) } } },
    })),
};

const tag = fc.constantFrom(...TAGS);
const api = fc.constantFrom(...NAMES);
const anEdit = fc.oneof(
  fc.record({ edit: fc.constantFrom("tag", "untag"), api, concept: tag }),
  fc.record({ edit: fc.constant("merge"), concept: tag, into: tag }),
  fc.record({ edit: fc.constant("rename"), concept: tag, label: fc.constantFrom("Food, drink", "It's: new", "2024") }),
);
const tagLists = fc.array(fc.uniqueArray(tag, { maxLength: 4 }), { minLength: 3, maxLength: 3 });

/** Which APIs share each concept. */
async function tagging(project) {
  const graphs = await project.read();
  const [apis, concepts] = [await readTaggedApis(graphs), await readConcepts(graphs)];
  const users = concepts.all.map(({ iri }) =>
    apis
      .filter((each) => each.concepts.includes(iri))
      .map(({ name }) => name)
      .join(),
  );
  return users.filter(Boolean).sort();
}

test.each(Object.keys(FORMATS))("import, apply and import again is stable for %s", async (name) => {
  const property = fc.asyncProperty(tagLists, fc.array(anEdit, { maxLength: 4 }), async (lists, edits) => {
    const { project, write } = workspace({ references: false });
    const file = write(
      name,
      FORMATS[name](lists.map((tags, at) => ({ name: NAMES[at], description: `API ${at}`, tags }))),
    );
    await importSources(project, [file]);
    for (const each of edits)
      await edit(project, each, { create: true }).catch((error) => expect(error.name).toBe("TagloomError"));
    const before = await tagging(project);
    const { left } = await applyTags(project, [file], { write: true });
    if (name !== "openapi.yaml") expect(left).toEqual([]);
    const written = readFileSync(file, "utf8");
    expect((await applyTags(project, [file])).files).toEqual([]);
    expect(await importSources(project, [file])).toMatchObject([{ added: 0, removed: 0 }]);
    expect(await tagging(project)).toEqual(before);
    await applyTags(project, [file], { write: true });
    expect(readFileSync(file, "utf8")).toBe(written);
  });
  await fc.assert(property, { seed: 16, numRuns: 4, endOnFailure: true });
});
