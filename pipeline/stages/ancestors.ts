import { groupBy } from "../collections.js";
import { readConcepts } from "../graphs/concepts.js";
import { GIVEN_EDGE_GRAPHS, readGivenEdges, readHierarchy } from "../graphs/edges.js";
import { CORPUS_INPUTS } from "../graphs/topics.js";
import { tl } from "../rdf/vocabulary.js";
import type { Graphs } from "../store/graphs.js";
import { Hierarchy } from "../taxonomy/hierarchy.js";
import { count } from "../text/count.js";
import type { Stage } from "./runner/stage.js";

const stage: Stage = {
  name: "ancestors",
  title: "Grouping tags under their ancestors",
  when: "run",
  reads: [...new Set([...CORPUS_INPUTS.reads, ...GIVEN_EDGE_GRAPHS, "tag-topics", "taxonomy", "assertions"])],
  settings: [...CORPUS_INPUTS.settings, "topics"],
  writes: { ancestors: "public" },
  async compute({ graphs, output, note }) {
    if (!graphs.has("tag-topics")) return;
    const { readTagModel, readTrainingSet } = await import("../trained/topic-models.js");
    const { groupTags } = await import("../topics/grouping/group-tags.js");
    const [{ corpus }, model, hierarchy] = await Promise.all([
      readTrainingSet(graphs),
      readTagModel(graphs),
      readHierarchy(graphs),
    ]);
    const tags = model.labels;
    const numberOf = new Map(tags.map((tag, number) => [tag, number]));
    const numbers = (concepts: Iterable<string>): number[] => [...concepts].flatMap((iri) => numberOf.get(iri) ?? []);
    const accepted = new Hierarchy(hierarchy.edges.filter(({ origin }) => origin === "decision"));
    const rejected = new Hierarchy((await readGivenEdges(graphs)).rejected);

    const { topics } = graphs.settings;
    const groups = groupTags(
      corpus,
      model,
      {
        highest: (await highestAncestors(graphs, tags)).map(numbers),
        ancestors: tags.map((tag) => numbers([tag, ...hierarchy.ancestors(tag)])),
        accepted: tags.map((tag) => numbers(accepted.ancestors(tag))[0]),
        rejected: tags.map((tag) => numbers(rejected.parents(tag))),
      },
      topics,
    );

    const graph = output("ancestors");
    const topOf = new Map<number, string>();
    for (const group of groups) {
      for (const { top, tags: members } of group) {
        for (const tag of members) topOf.set(tag, tags[top]);
        if (top !== group[0].top) graph.link(tags[top], tl("groupedUnder"), tags[group[0].top]);
      }
    }
    // A tag too rare to train on goes where its nearest trained ancestor went.
    for (const { iri } of (await readConcepts(graphs)).all) {
      const nearest = numberOf.get(iri) ?? numbers([...accepted.ancestors(iri), ...hierarchy.ancestors(iri)])[0];
      graph.link(iri, tl("highestAncestor"), topOf.get(nearest));
    }
    if (topics === undefined || topics === groups.length) return;
    const cause =
      topics > tags.length ? "no more tags are common enough to train on" : "your decisions allow no nearer number";
    note(`${count(groups.length, "topic")}, not ${topics}: ${cause}`);
  },
};

/** Algorithm 1. */
async function highestAncestors(graphs: Graphs, tags: string[]): Promise<string[][]> {
  const rows = groupBy(await graphs.select("highest-ancestor", ["taxonomy", "tag-topics"]), ({ tag }) => tag);
  return tags.map((tag) => rows.get(tag)?.map(({ ancestor }) => ancestor) ?? []);
}

export default stage;
