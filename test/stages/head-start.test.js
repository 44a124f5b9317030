import { availableParallelism } from "node:os";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { importSources } from "../../pipeline/actions/import.js";
import learnedEdges from "../../pipeline/stages/learned-edges.js";
import { HeadStart } from "../../pipeline/stages/runner/head-start.js";
import tagTopics from "../../pipeline/stages/tag-topics.js";
import { openProject } from "../../pipeline/store/project.js";
import { tableOf } from "../../pipeline/trained/tag-evidence.js";
import { generateCatalogue } from "../bench/generate-catalogue.js";
import { workspace } from "../support/project.js";

/** A project of so many APIs, after a head start, and whether each preparation is then in its cache. */
async function prepared(apis) {
  const { folder, project } = workspace();
  const catalogue = join(folder, "apis.jsonl");
  generateCatalogue(catalogue, apis, 60);
  await importSources(project, [catalogue]);
  const [graphs, headStart] = [await project.read(), new HeadStart()];
  await headStart.begin([tagTopics, learnedEdges], graphs);
  await headStart.waitFor([learnedEdges], graphs);
  await headStart.stop();
  return { project, saved: learnedEdges.preparations.map((one) => graphs.hasSaved(one.name, one)) };
}

describe("the head start", () => {
  it.skipIf(availableParallelism() < 2)("leaves in the cache what the stage would compute", async () => {
    const { project, saved } = await prepared(2500);
    expect(saved).toEqual([true, true]);
    const { table } = await tableOf(await project.read(), "all");
    expect(table.children.length).toBeGreaterThan(0);

    await project.services.cache.clear();
    const own = await tableOf(await openProject(project.folder).read(), "all");
    expect(own.table).toEqual(table);
  });

  it("starts no thread for a small catalogue", async () => {
    expect((await prepared(100)).saved).toEqual([false, false]);
  });
});
