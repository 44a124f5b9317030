import { compareText, obtain, remembering, tally } from "../collections.js";
import type { GraphWriter } from "../rdf/graph-writer.js";
import { shortHash, slug } from "../rdf/iris.js";
import { rdfs, tl } from "../rdf/vocabulary.js";
import type { Graphs, Inputs } from "../store/graphs.js";
import type { TopicModel, TopicShare } from "../topics/model.js";
import type { TopicSummary } from "../topics/summary.js";
import { readConcepts } from "./concepts.js";

/** "sl" has a topic for each tag, and "oel" one for each group of tags. */
export type ModelName = "sl" | "oel";

/** What the training corpus, and so SL-LDA, is made from. */
export const CORPUS_INPUTS = { reads: ["catalogue", "themes", "concepts"], settings: ["preset"] } satisfies Inputs;

/** Each model's topics and, apart from them so that most queries need not load them, their words. */
export const TOPIC_GRAPHS: Record<ModelName, [topics: string, words: string]> = {
  sl: ["tag-topics", "tag-topic-words"],
  oel: ["topics", "topic-words"],
};

export interface Topic extends Omit<TopicSummary, "typicalDocuments"> {
  iri: string;
  /** The concept that names it. */
  concept: string;
  /** The concepts whose APIs it was trained on, the weightiest first. */
  tags: string[];
  /** How many APIs have a share in it. */
  apis: number;
  typicalApis: string[];
}

export interface ApiShare {
  /** The concept that names the topic. */
  concept: string;
  share: number;
}

export const MODEL_TITLES = {
  sl: "SL-LDA",
  oel: "OEL-LDA",
  shuffled: "Control: shuffled groups",
  single: "Control: one topic",
};

const TOPIC_CLASSES = { sl: tl("TagTopic"), oel: tl("MergedTopic") };
const [WORD, TEXT, RANK, PROBABILITY] = ["word", "text", "rank", "probability"].map(tl);
const [CORPUS_PROBABILITY, SHARE, TOPIC, WEIGHT] = ["corpusProbability", "share", "topic", "weight"].map(tl);
const slugOfWord = remembering(slug);
const FORMER_LABEL = tl("formerLabel");

/** The last part of an IRI that was minted in `folder`, and a digest of any other. */
function localName(base: string, folder: string, iri: string): string {
  const prefix = `${base}${folder}/`;
  return iri.startsWith(prefix) && !/[?#]/.test(iri) ? iri.slice(prefix.length) : `_${shortHash(iri)}`;
}

export const topicIri = (base: string, model: ModelName, concept: string): string =>
  `${base}topic/${model}/${localName(base, "concept", concept)}`;

/** Writes a model and its topics, the largest first. */
export function writeModel(
  { graphs: { base }, output }: { graphs: Graphs; output(name: string): GraphWriter },
  name: ModelName,
  model: TopicModel,
  topics: Omit<Topic, "iri">[],
): void {
  const [graph, wordGraph] = TOPIC_GRAPHS[name].map(output);
  const { alpha, eta, sweeps } = model.counts;
  const iri = `${base}model/${name}`;
  graph.type(iri, tl("TopicModel")).text(iri, rdfs("label"), MODEL_TITLES[name]);
  graph.double(iri, tl("alpha"), alpha).double(iri, tl("eta"), eta).integer(iri, tl("sweeps"), sweeps);
  for (const topic of topics.toSorted((a, b) => b.apis - a.apis || compareText(a.concept, b.concept))) {
    const node = topicIri(base, name, topic.concept);
    graph.type(node, tl("Topic")).type(node, TOPIC_CLASSES[name]).link(node, tl("model"), iri);
    if (name === "sl") graph.link(topic.concept, tl("tagTopic"), node);
    writeTopic(graph, wordGraph, { ...topic, iri: node });
  }
}

function writeTopic(graph: GraphWriter, wordGraph: GraphWriter, topic: Topic): void {
  const { iri } = topic;
  graph.link(iri, tl("concept"), topic.concept);
  graph
    .double(iri, tl("umass"), topic.umass)
    .double(iri, tl("npmi"), topic.npmi)
    .integer(iri, tl("apiCount"), topic.apis);
  for (const tag of topic.tags) graph.link(iri, tl("covers"), tag);
  for (const api of topic.typicalApis) graph.link(iri, tl("typicalApi"), api);
  topic.words.forEach(({ word, probability, corpusProbability }, index) => {
    const node = `${iri}/word/${slugOfWord(word)}`;
    wordGraph
      .link(iri, WORD, node)
      .text(node, TEXT, word)
      .integer(node, RANK, index + 1);
    wordGraph.double(node, PROBABILITY, probability).double(node, CORPUS_PROBABILITY, corpusProbability);
  });
}

/** A model's topics as the last `run` left them, by concept, the largest first. Reads TOPIC_GRAPHS[model]. */
export function readTopics(graphs: Graphs, model: ModelName): Promise<Map<string, Topic>> {
  return graphs.remember(`${model}-topics`, { reads: TOPIC_GRAPHS[model] }, async (inputs) => {
    const [resources, wordResources] = await Promise.all(TOPIC_GRAPHS[model].map((name) => inputs.resources(name)));
    const topics = new Map<string, Topic>();
    for (const resource of resources.values()) {
      const { iri } = resource;
      const concept = resource.value(tl("concept"));
      if (!concept) continue;
      const wordNodes = (wordResources.get(iri)?.values(WORD) ?? []).flatMap((node) => wordResources.get(node) ?? []);
      topics.set(concept, {
        iri,
        concept,
        tags: resource.values(tl("covers")),
        words: wordNodes.map((node) => ({
          word: node.value(TEXT) ?? "",
          probability: node.number(PROBABILITY),
          corpusProbability: node.number(CORPUS_PROBABILITY),
        })),
        umass: resource.number(tl("umass")),
        npmi: resource.number(tl("npmi")),
        apis: resource.number(tl("apiCount")),
        typicalApis: resource.values(tl("typicalApi")),
      });
    }
    return topics;
  });
}

/** Gives a function that writes an API's shares. */
export function shareWriter(graph: GraphWriter, base: string): (api: string, shares: TopicShare[]) => void {
  const namesOf = remembering((concept) => ({
    name: localName(base, "concept", concept),
    topic: topicIri(base, "oel", concept),
  }));
  return (api, shares) => {
    const prefix = `${base}share/${localName(base, "api", api)}/`;
    for (const { label, share } of shares) {
      const { name, topic } = namesOf(label);
      const node = prefix + name;
      graph.link(api, SHARE, node).link(node, TOPIC, topic).double(node, WEIGHT, share);
    }
  };
}

/** Each API's merged topics, largest share first. Reads "topics" and "topic-shares". */
export function readTopicShares(graphs: Graphs): Promise<Map<string, ApiShare[]>> {
  return graphs.remember("topic-shares", { reads: ["topics", "topic-shares"] }, async (inputs) => {
    const topics = await inputs.resources("topics");
    const shares = new Map<string, ApiShare[]>();
    let current: ApiShare;
    // A share's three triples stand together, in the order in which `shareWriter` puts them.
    await inputs.scan("topic-shares", ({ subject, predicate, object }) => {
      if (predicate === TOPIC) current.concept = topics.get(object)?.value(tl("concept")) ?? object;
      else if (predicate === WEIGHT) current.share = Number(object);
      else {
        current = { concept: "", share: 0 };
        obtain(shares, subject, () => []).push(current);
      }
    });
    return shares;
  });
}

/** For each concept with a place in the merged model, the concept that names its topic. Reads "ancestors". */
export function readTopicNames(graphs: Graphs): Promise<Map<string, string>> {
  return graphs.remember("topic-names", { reads: ["ancestors"] }, async (inputs) => {
    const triples = await inputs.triples("ancestors");
    const pairs = (predicate: string): [string, string][] =>
      triples.filter((triple) => triple.predicate === predicate).map(({ subject, object }) => [subject, object]);
    const groupedUnder = new Map(pairs(tl("groupedUnder")));
    return new Map(pairs(tl("highestAncestor")).map(([tag, top]) => [tag, groupedUnder.get(top) ?? top]));
  });
}

/** A removed concept has its topic until the next run, and only its IRI is left to name it by. */
export const removedLabel = (iri: string): string => `${iri.split(/[/#]/).findLast(Boolean)} (removed)`;

/** Names concepts so that no two topics or tags look the same: a label that is not unique gets its IRI. Reads "concepts". */
export function readTopicLabels(graphs: Graphs): Promise<(concept: string) => string> {
  return graphs.remember("topic-labels", { reads: ["concepts"] }, async (inputs) => {
    const concepts = await readConcepts(inputs);
    const labels = new Map(concepts.all.map(({ iri, label }) => [iri, label]));
    const uses = tally(labels.values());
    // A merged concept still names its topic until the next run.
    const former = new Map<string, string>();
    if (inputs.entries("concepts").some(({ predicates }) => predicates.includes(FORMER_LABEL)))
      await inputs.scan("concepts", ({ subject, predicate, object }) => {
        if (predicate === FORMER_LABEL) former.set(subject, object);
      });
    return (iri) => {
      const label = labels.get(iri) ?? former.get(iri);
      if (label === undefined) return removedLabel(iri);
      return (uses.get(label) ?? 0) > Number(labels.has(iri)) ? `${label} <${iri}>` : label;
    };
  });
}
