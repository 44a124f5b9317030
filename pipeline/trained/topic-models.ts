import { readTaggedApis, type TaggedApi } from "../graphs/apis.js";
import { readConcepts } from "../graphs/concepts.js";
import { readTopicNames } from "../graphs/topics.js";
import type { Graphs } from "../store/graphs.js";
import { type Comparison, compareModels } from "../topics/comparison.js";
import { type Corpus, encodeCorpus, relabel } from "../topics/corpus.js";
import { trainOnCorpus } from "../topics/labeled-lda.js";
import { TopicModel } from "../topics/model.js";
import {
  type CorpusFilter,
  filterForSize,
  type LeftOutReason,
  PAPER_FILTER,
  PAPER_MEANINGLESS_TAGS,
  type Preprocessed,
  preprocess,
} from "../topics/preprocess.js";
import { readWordVectors } from "./word-profiles.js";

/** The catalogue as training sees it. Labels are concept IRIs. */
export interface TrainingSet extends Omit<Preprocessed, "texts"> {
  corpus: Corpus;
  /** The IRI of each of the corpus's documents. */
  apis: string[];
  leftOut: { api: string; reason: LeftOutReason; tokens: string[]; concepts: string[] }[];
  filter: CorpusFilter;
}

async function meaninglessConcepts(graphs: Graphs): Promise<string[]> {
  if (graphs.settings.preset !== "paper") return [];
  const concepts = await readConcepts(graphs);
  return PAPER_MEANINGLESS_TAGS.flatMap((tag) => concepts.matching(tag)).map(({ iri }) => iri);
}

/** Keeps what follows from the corpus. The concepts' labels are no part of the key, so a rename retrains nothing. */
async function rememberForCorpus<Value>(
  graphs: Graphs,
  name: string,
  key: string,
  compute: () => Promise<Value>,
): Promise<Value> {
  const ignored = await meaninglessConcepts(graphs);
  const inputs = { reads: ["catalogue", "themes"], settings: ["preset" as const], persist: true };
  return graphs.remember(name, { ...inputs, key: `${ignored} ${key}` }, compute);
}

/** Every API beside its preprocessed text. Reads CORPUS_INPUTS. */
export async function preprocessApis(
  graphs: Graphs,
): Promise<Preprocessed & { apis: TaggedApi[]; filter: CorpusFilter }> {
  const [apis, ignored] = await Promise.all([readTaggedApis(graphs), meaninglessConcepts(graphs)]);
  const filter = graphs.settings.preset === "paper" ? PAPER_FILTER : filterForSize(apis.length);
  const tags = apis.map(({ concepts }) => concepts.filter((concept) => !ignored.includes(concept)));
  return { ...preprocess((await readWordVectors(graphs)).descriptions, tags, filter), apis, filter };
}

/** Reads CORPUS_INPUTS. */
export function readTrainingSet(graphs: Graphs): Promise<TrainingSet> {
  return rememberForCorpus(graphs, "training-set", "", async () => {
    const { texts, apis, ...figures } = await preprocessApis(graphs);
    return {
      ...figures,
      corpus: encodeCorpus(texts.filter(({ leftOut }) => !leftOut)),
      apis: apis.filter((_, index) => !texts[index].leftOut).map(({ iri }) => iri),
      leftOut: texts.flatMap(({ leftOut: reason, tokens }, index) =>
        reason ? [{ api: apis[index].iri, reason, tokens, concepts: apis[index].concepts }] : [],
      ),
    };
  });
}

const models = new WeakMap<TopicModel["counts"], TopicModel>();

async function rememberModel(graphs: Graphs, name: string, key: string, corpus: () => Corpus): Promise<TopicModel> {
  const counts = await rememberForCorpus(graphs, name, key, async () => (await trainOnCorpus(corpus())).counts);
  const model = models.get(counts) ?? new TopicModel(counts);
  models.set(counts, model);
  return model;
}

/** SL-LDA, with concept IRIs as labels. Reads CORPUS_INPUTS. */
export async function readTagModel(graphs: Graphs): Promise<TopicModel> {
  const { corpus } = await readTrainingSet(graphs);
  return rememberModel(graphs, "sl-model", "", () => corpus);
}

/** The merged topic of each of the corpus's labels: the paper's A.index. Reads CORPUS_INPUTS and "ancestors". */
async function readGroupOfLabels(graphs: Graphs): Promise<string[]> {
  const [{ corpus }, names] = await Promise.all([readTrainingSet(graphs), readTopicNames(graphs)]);
  return corpus.labels.map((tag) => names.get(tag) ?? tag);
}

/** OEL-LDA, with concept IRIs as labels. Reads CORPUS_INPUTS and "ancestors". */
export async function readMergedModel(graphs: Graphs): Promise<TopicModel> {
  const [{ corpus }, groupOf] = await Promise.all([readTrainingSet(graphs), readGroupOfLabels(graphs)]);
  return rememberModel(graphs, "oel-model", groupOf.join(" "), () => relabel(corpus, groupOf));
}

/** The two models side by side, with concept IRIs as labels. Reads CORPUS_INPUTS and "ancestors". */
export async function readComparison(graphs: Graphs): Promise<Comparison> {
  const [{ corpus }, groupOf] = await Promise.all([readTrainingSet(graphs), readGroupOfLabels(graphs)]);
  return rememberForCorpus(graphs, "comparison", groupOf.join(" "), async () =>
    compareModels(corpus, { sl: await readTagModel(graphs), oel: await readMergedModel(graphs), groupOf }),
  );
}
