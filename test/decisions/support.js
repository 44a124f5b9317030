import { writeAssertion } from "../../pipeline/graphs/edges.js";
import { writePlaces } from "../../pipeline/graphs/tree.js";
import { importSources, taxonomy } from "../../pipeline/index.js";
import { GraphWriter } from "../../pipeline/rdf/graph-writer.js";
import { refreshView } from "../../pipeline/stages/runner/runner.js";
import { workspace } from "../support/project.js";

/** Each concept's parent. The machine has learned the edges of the first kind, and grouped the second. */
export const LEARNED = { Hotels: "Lodging", Hostels: "Hotels", Jazz: "Music", Trams: "Transit" };
export const GROUPED = { Lodging: "Travel", Transit: "Travel", Lyrics: "Music", Luggage: "Transit" };
export const LABELS = ["Travel", "Music", "Weather", ...Object.keys({ ...LEARNED, ...GROUPED })];
export const MACHINE_TREE = { Travel: "", Music: "", Weather: "", ...LEARNED, ...GROUPED };

/** A project as a run leaves it, but with a tree that no change to the learner alters. */
export async function learnedProject() {
  const space = workspace({ references: false });
  const apis = LABELS.map((tag) => ({ id: `${tag}-api`, name: `${tag} service`, tags: [tag] }));
  await importSources(space.project, [space.write("apis.jsonl", apis)]);
  await space.project.change(async (draft) => {
    const { base } = draft.graphs;
    const iri = (label) => (label ? `${base}concept/${label.toLowerCase()}` : null);
    const [learned, places] = [new GraphWriter("learned:tags"), new GraphWriter("places")];
    for (const [child, parent] of Object.entries(LEARNED)) {
      const edge = { child: iri(child), parent: iri(parent), kind: "broader", origin: "machine", probability: 0.8 };
      writeAssertion(learned, base, edge);
    }
    const parents = new Map(Object.entries(MACHINE_TREE).map((pair) => pair.map(iri)));
    writePlaces(places, { parents, facets: new Map() }, base);
    await draft.put(learned, "named");
    await draft.put(places, "named");
    await refreshView(draft);
  });
  return space;
}

/** Each concept's parents in the tree, by label. */
export async function parentsOf(project) {
  const entries = await taxonomy(project);
  const labels = new Map(entries.map(({ iri, label }) => [iri, label]));
  const above = ({ edges }) => edges.map(({ parent }) => labels.get(parent)).sort();
  return Object.fromEntries(entries.map((entry) => [entry.label, above(entry).join()]));
}

export const entryOf = async (project, label) => (await taxonomy(project)).find((entry) => entry.label === label);
