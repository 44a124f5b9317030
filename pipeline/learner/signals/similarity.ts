import { Accumulator, rowOf, transpose } from "../../sparse.js";
import type { WeightedWord } from "../../topics/model.js";
import { topicSimilarity } from "../../topics/similarity.js";
import type { Signal } from "../signal.js";
import { CANDIDATES, type SignalFamily } from "./family.js";
import type { TaggedCatalogue } from "./tagged-catalogue.js";

const SIGNALS: Signal[] = [
  { name: "similar-descriptions", meaning: "the two tags' APIs are described in the same words", priorWeight: 1.25 },
  { name: "parent-central", meaning: "many tags are described like the parent", priorWeight: 0.1 },
];

/** Likeness counts against that of the child's nearest tag, since its scale differs from catalogue to catalogue. */
export function descriptionSignals({ profiles, vocabulary, concepts }: TaggedCatalogue): SignalFamily {
  const holders = transpose(profiles, vocabulary.size);
  const cosines = new Accumulator(concepts.length);
  const neighbours = concepts.map((_, tag) => {
    cosines.clear();
    cosines.addProduct(rowOf(profiles, tag), holders);
    return cosines.touched.reduce((sum, other) => sum + (other === tag ? 0 : cosines.values[other] ** 2), 0.02);
  });
  const usual = neighbours.toSorted((a, b) => a - b)[neighbours.length >> 1];
  return {
    signals: SIGNALS,
    inspect(child) {
      cosines.clear();
      cosines.addProduct(rowOf(profiles, child), holders);
      const nearest = cosines.top(CANDIDATES, (other) => other !== child);
      return {
        candidates: nearest,
        measure: (parent) => ({
          "similar-descriptions": cosines.values[parent] / cosines.values[nearest[0]] || 0,
          "parent-central": Math.log(neighbours[parent] / usual),
        }),
      };
    },
  };
}

const TOPIC_SIGNAL: Signal = {
  name: "similar-topics",
  meaning: "the two tags' topics share top words",
  priorWeight: 0.1,
};

/** The OEL-LDA paper's closing idea: an ontology can be learned back from the topics. */
export function topicSignals(topics: (readonly WeightedWord[])[]): SignalFamily {
  return {
    signals: [TOPIC_SIGNAL],
    inspect: (child) => ({
      candidates: [],
      measure: (parent) =>
        topics[child].length > 0 && topics[parent].length > 0
          ? { [TOPIC_SIGNAL.name]: Math.sqrt(topicSimilarity(topics[child], topics[parent])) }
          : {},
    }),
  };
}
