import { groupBy, unique } from "../collections.js";
import { rejectedIn } from "../decisions/given-edges.js";
import { readTaggedApis } from "../graphs/apis.js";
import { GIVEN_EDGE_GRAPHS } from "../graphs/edges.js";
import { readReplay } from "../graphs/replay.js";
import { CORPUS_INPUTS } from "../graphs/topics.js";
import { readTree, TREE_GRAPHS, type TreeEdge } from "../graphs/tree.js";
import { tl } from "../rdf/vocabulary.js";
import type { Graphs } from "../store/graphs.js";
import type { Settings } from "../store/settings.js";
import { Hierarchy } from "../taxonomy/hierarchy.js";
import { count } from "../text/count.js";
import type { TopicModel } from "../topics/model.js";
import type { Stage } from "./runner/stage.js";

/** The nearest trained tag above a concept, and whether only a person's edges lead to it. */
type TrainedAbove = Map<string, { tag: number; isDecided: boolean }>;

const isAsPrinted = ({ preset, topics }: Settings): boolean => preset === "paper" && topics === undefined;

const stage: Stage = {
  name: "ancestors",
  title: "Cutting topics from the tree",
  when: "run",
  reads: unique([...CORPUS_INPUTS.reads, ...GIVEN_EDGE_GRAPHS, ...TREE_GRAPHS, "tag-topics"]),
  settings: [...CORPUS_INPUTS.settings, "topics", "keepsBranchesApart"],
  writes: { ancestors: "public" },
  // Starting the query engine takes longer than the query.
  meanwhile: async (graphs) => isAsPrinted(graphs.settings) && graphs.select("highest-ancestor", ["tag-topics"]),
  async compute({ graphs, output, note }) {
    if (!graphs.has("tag-topics")) return;
    const model = await (await import("../trained/topic-models.js")).readTagModel(graphs);
    const { topics } = graphs.settings;
    const numbers = new Map(model.labels.map((tag, number) => [tag, number]));
    const above = trainedAbove(await readTree(graphs), numbers, model);
    const names = await (isAsPrinted(graphs.settings)
      ? highestAncestors(graphs, numbers, model)
      : cut(graphs, numbers, model, above));

    const graph = output("ancestors");
    // A tag too rare to train on goes where its nearest trained ancestor went.
    const nearest = new Map([...Array.from(above, ([concept, { tag }]) => [concept, tag] as const), ...numbers]);
    for (const [concept, tag] of nearest) graph.link(concept, tl("highestAncestor"), model.labels[names[tag]]);
    const made = new Set(names).size;
    if (topics === undefined || topics === made) return;
    const cause =
      topics > names.length ? "no more tags are common enough to train on" : "your decisions allow no nearer number";
    note(`${count(made, "topic")}, not ${topics}: ${cause}`);
  },
};

/** Algorithm 1. Of several highest ancestors, the one with the most words wins. */
async function highestAncestors(graphs: Graphs, numbers: Map<string, number>, { labels, sizes }: TopicModel) {
  const rows = groupBy(await graphs.select("highest-ancestor", ["taxonomy", "tag-topics"]), ({ tag }) => tag);
  return labels.map((tag, own) => {
    const highest = (rows.get(tag) ?? []).flatMap(({ ancestor }) => numbers.get(ancestor) ?? []);
    return highest.sort((a, b) => sizes[b] - sizes[a] || a - b)[0] ?? own;
  });
}

/** Of several parents, a person's wins, and then the one with the most words. */
function trainedAbove(tree: Hierarchy<TreeEdge>, numbers: Map<string, number>, { sizes }: TopicModel): TrainedAbove {
  const above: TrainedAbove = new Map();
  const leadsToTag = ({ parent }: TreeEdge) => numbers.has(parent) || above.has(parent);
  for (const concept of tree.topDown()) {
    if (!tree.edgesAbove(concept).some(leadsToTag)) continue;
    const ways = tree.edgesAbove(concept).flatMap(({ parent, origin }) => {
      const tag = numbers.get(parent);
      const way = tag === undefined ? above.get(parent) : { tag, isDecided: true };
      return way ? { tag: way.tag, isDecided: way.isDecided && origin === "decision" } : [];
    });
    ways.sort((a, b) => Number(b.isDecided) - Number(a.isDecided) || sizes[b.tag] - sizes[a.tag] || a.tag - b.tag);
    above.set(concept, ways[0]);
  }
  return above;
}

async function cut(graphs: Graphs, numbers: Map<string, number>, { labels, sizes }: TopicModel, above: TrainedAbove) {
  const [{ cutTopics }, { apisWith, denseProfiles }, { readWordSpace }] = await Promise.all([
    import("../topics/cut.js"),
    import("../text/word-profiles.js"),
    import("../trained/word-profiles.js"),
  ]);
  const rejected = new Hierarchy(rejectedIn(await readReplay(graphs)));
  const conceptsOfApis = (await readTaggedApis(graphs)).map(({ concepts }) => concepts);
  const tree = {
    parents: labels.map((tag) => above.get(tag)?.tag),
    isDecided: labels.map((tag) => above.get(tag)?.isDecided ?? false),
    rejected: labels.map((tag) => rejected.parents(tag).flatMap((parent) => numbers.get(parent) ?? [])),
    weights: sizes,
    profiles: denseProfiles((await readWordSpace(graphs)).apis, apisWith(labels, conceptsOfApis)),
  };
  return cutTopics(tree, graphs.settings.topics, graphs.settings.keepsBranchesApart);
}

export default stage;
