import { CORPUS_INPUTS, MODEL_TITLES, topicIri } from "../graphs/topics.js";
import { rdfs, tl } from "../rdf/vocabulary.js";
import type { ComparedModel } from "../topics/comparison.js";
import type { Stage } from "./runner/stage.js";

const stage: Stage = {
  name: "evaluation",
  title: "Comparing the topic models",
  when: "asked",
  reads: [...CORPUS_INPUTS.reads, "ancestors", "topics"],
  settings: CORPUS_INPUTS.settings,
  writes: { evaluation: "owner" },
  async compute({ graphs, output }) {
    if (!graphs.has("topics")) return;
    const { readComparison } = await import("../trained/topic-models.js");
    const { models, tags } = await readComparison(graphs);
    const { base } = graphs;
    const graph = output("evaluation");
    for (const [name, score] of Object.entries(models)) {
      const iri = `${base}evaluation/${name}`;
      graph.type(iri, tl("Evaluation")).text(iri, rdfs("label"), MODEL_TITLES[name as ComparedModel]);
      for (const figure of ["umass", "npmi", "diversity", "umassGain", "npmiGain"] as const) {
        graph.double(iri, tl(figure), score[figure]);
      }
    }
    for (const { tag, bestMatch } of tags) {
      graph.link(topicIri(base, "sl", tag), tl("mostSimilarTopic"), topicIri(base, "oel", bestMatch));
    }
  },
};

export default stage;
