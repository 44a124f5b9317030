import { TagloomError } from "../errors.js";
import { apiLabel, readApis, requireApi } from "../graphs/apis.js";
import {
  type ModelName,
  readTopicLabels,
  readTopicNames,
  readTopicShares,
  readTopics,
  TOPIC_GRAPHS,
  type Topic,
} from "../graphs/topics.js";
import { requireConcept } from "../graphs/tree.js";
import type { Graphs, Readable } from "../store/graphs.js";
import { tokenize } from "../text/tokens.js";
import { distinctWords } from "../topics/distinct-words.js";
import { notableShares, type TopicShare } from "../topics/model.js";
import { taxonomy } from "./taxonomy.js";

export interface TopicEntry extends Pick<Topic, "iri" | "concept" | "umass" | "npmi" | "apis"> {
  /** Unique among a model's topics. */
  label: string;
  /** The labels of the tags that it was trained on, and their concepts. */
  tags: string[];
  tagIris: string[];
  /** Most probable first. */
  words: string[];
  wordWeights: Topic["words"];
  typicalApis: { iri: string; label: string }[];
  /** The best DBpedia link of its concept. */
  link?: string;
}

export interface NamedShare extends TopicShare {
  /** The concept that names the topic. */
  concept: string;
}

export interface TopicOptions {
  /** "oel", the default, gives the merged topics, and "sl" a topic for each tag. */
  model?: ModelName;
  /** Gives only the topic that this tag belongs to. */
  tag?: string;
}

const HEADLINE_WORDS = 6;

/** The topics as the last `run` left them, the largest first. */
export async function topics(project: Readable, { model = "oel", tag }: TopicOptions = {}): Promise<TopicEntry[]> {
  if (!Object.hasOwn(TOPIC_GRAPHS, model)) throw new TagloomError("usage", 'The model must be "oel" or "sl".');
  const graphs = await project.read();
  const [stored, labelOf, apis, concepts] = await Promise.all([
    readTopics(graphs, model),
    readTopicLabels(graphs),
    readApis(graphs),
    taxonomy(graphs),
  ]);
  const apiLabels = new Map(apis.map((api) => [api.iri, apiLabel(api)]));
  const links = new Map(concepts.map(({ iri, links }) => [iri, links[0]]));
  const chosen = tag === undefined ? [...stored.values()] : [await topicOfTag(graphs, model, tag)];
  return chosen.map(({ words, tags, typicalApis, ...topic }) => ({
    label: labelOf(topic.concept),
    ...topic,
    link: links.get(topic.concept),
    tags: tags.map(labelOf),
    tagIris: tags,
    words: words.map(({ word }) => word),
    wordWeights: words,
    typicalApis: typicalApis.flatMap((iri) => {
      const label = apiLabels.get(iri);
      return label === undefined ? [] : [{ iri, label }];
    }),
  }));
}

async function topicOfTag(graphs: Graphs, model: ModelName, tag: string): Promise<Topic> {
  const { iri, label } = await requireConcept(graphs, tag);
  const name = model === "sl" ? iri : (await readTopicNames(graphs)).get(iri);
  const topic = name && (await readTopics(graphs, model)).get(name);
  if (topic) return topic;
  throw new TagloomError("not-found", `"${label}" has no topic: at the last run, too few described APIs had that tag.`);
}

/** The merged topics in brief, the largest first. */
export async function topicHeadlines(project: Readable): Promise<{ label: string; apis: number; words: string[] }[]> {
  const inputs = { reads: [...TOPIC_GRAPHS.oel, "concepts"], persist: true };
  return (await project.read()).remember("topic-headlines", inputs, async (graphs) => {
    const labelOf = await readTopicLabels(graphs);
    return [...(await readTopics(graphs, "oel")).values()].map(({ concept, apis, words }) => ({
      label: labelOf(concept),
      apis,
      words: distinctWords(words, HEADLINE_WORDS),
    }));
  });
}

/** The merged topics of the API with this id, name or IRI, largest share first. */
export async function topicsOfApi(project: Readable, name: string): Promise<NamedShare[]> {
  const graphs = await project.read();
  const { iri } = requireApi(await readApis(graphs), name);
  const labelOf = await readTopicLabels(graphs);
  const shares = (await readTopicShares(graphs)).get(iri) ?? [];
  return shares.map(({ concept, share }) => ({ concept, label: labelOf(concept), share }));
}

/** The merged topics of any text, largest share first. */
export async function inferTopics(project: Readable, text: string): Promise<NamedShare[]> {
  const graphs = await project.read();
  if (!graphs.has("topics")) return [];
  const { readMergedModel } = await import("../trained/topic-models.js");
  const [model, labelOf] = await Promise.all([readMergedModel(graphs), readTopicLabels(graphs)]);
  return notableShares(model.infer(tokenize(text))).map(({ label, share }) => ({
    concept: label,
    label: labelOf(label),
    share,
  }));
}
