import { Accumulator } from "../../maths/sparse.js";
import type { WeightedWord } from "../../topics/model.js";
import { CANDIDATES, type SignalFamily } from "./family.js";
import type { TaggedCatalogue } from "./tagged-catalogue.js";

const MEANINGS = {
  "words-point-to-parent": "APIs that use the child's typical words have the parent's tag",
  "similar-descriptions": "the two tags' APIs are described more alike than those of their other neighbours",
};

/** Keeps a ratio of cosines steady when both are near 0. */
const SMALL_COSINE = 0.01;

/** Only a tag's neighbours are compared with it: those that its typical words point to. */
export function descriptionSignals(catalogue: TaggedCatalogue): SignalFamily {
  const { profiles, claims, concepts } = catalogue;
  const pointed = new Accumulator(concepts.length);
  const profile = new Accumulator(catalogue.stems.length);
  const neighboursOf = (tag: number): number[] => {
    pointed.clear();
    profile.clear();
    profile.addRow(profiles, tag, 1);
    for (const [stem, share] of catalogue.keyStems(tag)) pointed.addRow(claims, stem, share);
    return pointed.top(CANDIDATES, (other) => other !== tag);
  };
  const cosine = (other: number): number => catalogue.profileProduct(other, profile.values);
  // A hub is like everything, so likeness counts against what is usual around both tags.
  const usual = concepts.map((_, tag) => neighboursOf(tag).reduce((sum, other) => sum + cosine(other), 0) / CANDIDATES);
  return {
    meanings: MEANINGS,
    inspect: (child) => ({
      candidates: neighboursOf(child),
      measure: (parent) => ({
        "words-point-to-parent": pointed.values[parent],
        "similar-descriptions": Math.log(
          (cosine(parent) + SMALL_COSINE) / (Math.sqrt(usual[child] * usual[parent]) + SMALL_COSINE),
        ),
      }),
    }),
  };
}

/** The OEL-LDA paper's closing idea: an ontology can be learned back from the topics. */
export function topicSignals(topics: (readonly WeightedWord[])[]): SignalFamily {
  const vectors = topics.map((words) => new Map(words.map(({ word, probability }) => [word, Math.sqrt(probability)])));
  return {
    meanings: { "similar-topics": "the two tags' topics share top words" },
    inspect: (child) => ({
      candidates: [],
      measure(parent) {
        let overlap = 0;
        for (const [word, weight] of vectors[child]) overlap += weight * (vectors[parent].get(word) ?? 0);
        return { "similar-topics": Math.sqrt(overlap) };
      },
    }),
  };
}
