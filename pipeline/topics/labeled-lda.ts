import { availableParallelism } from "node:os";
import { TagloomError } from "../errors.js";
import { between, checked, wholeNumber } from "../ranges.js";
import { type Corpus, encodeCorpus, type LabeledDocument } from "./corpus.js";
import { type CellIndex, type Layout, layOut, pairsPerDocument } from "./layout.js";
import { type TopicCounts, TopicModel } from "./model.js";
import { runSweeps } from "./sweeps.js";

export interface TrainingOptions {
  /** The most sweeps. Default 1000. */
  iterations?: number;
  /** Training stops when less than this share of the tokens changes label in a sweep. 0 runs all iterations. */
  tolerance?: number;
  /** The Dirichlet prior on a document's topics. Default 0.1. */
  alpha?: number;
  /** The Dirichlet prior on a topic's words. Default 0.01. */
  eta?: number;
  /** The most threads. By default all cores are used when the job is long enough. It never changes the result. */
  threads?: number;
}

const DEFAULT_TOLERANCE = 2e-4;
const CALM_PER_TOLERANCE = 5;
const USUAL_SWEEPS = 25;
/** Updates of γ that take long enough, a fifth of a second or so, for a worker to pay for its start. */
const WORTH_A_WORKER = 4e7;
/** Above this many values of γ, blocks stay long when there are four shards and not two. */
const FOUR_SHARDS_FROM = 2e6;
/** 28 bytes each at worst. A catalogue of 500,000 APIs has about 40 million. */
const MOST_PAIRS = 2e8;

/** Trains Labeled LDA by CVB0: one topic for each label, and each document a mixture of its own labels' topics. */
export async function trainLabeledLda(
  documents: readonly LabeledDocument[],
  options: TrainingOptions = {},
): Promise<TopicModel> {
  const faulty = Array.isArray(documents) ? documents.findIndex((document) => !isLabeledDocument(document)) : 0;
  if (faulty >= 0) {
    throw new TagloomError("input", `Document ${faulty + 1} must have "tokens" and "labels", both lists of strings.`);
  }
  return trainOnCorpus(encodeCorpus(documents), options);
}

export async function trainOnCorpus(corpus: Corpus, options: TrainingOptions = {}): Promise<TopicModel> {
  const { iterations = 1000, tolerance = DEFAULT_TOLERANCE, alpha = 0.1, eta = 0.01 } = options;
  checked(wholeNumber(0, 1e8), iterations, '"iterations"');
  checked(wholeNumber(1, 1024), options.threads ?? 1, '"threads"');
  checked(between(0, 1), tolerance, '"tolerance"');
  checked(between(1e-8, 1e8), alpha, '"alpha"');
  checked(between(1e-8, 1e8), eta, '"eta"');

  const pairs = pairsPerDocument(corpus).reduce((sum, count) => sum + count, 0);
  if (pairs > MOST_PAIRS) {
    const sizes = `${pairs} pairs of a word and a tag; the limit is ${MOST_PAIRS}`;
    throw new TagloomError("limit", `The documents hold ${sizes}. Use fewer tags on each, or shorter texts.`);
  }
  const shards = pairs < FOUR_SHARDS_FROM ? 2 : 4;
  const work = pairs * (tolerance === 0 ? iterations : Math.min(iterations, USUAL_SWEEPS));
  const threads = Math.min(shards, options.threads ?? (work < WORTH_A_WORKER ? 1 : availableParallelism()));

  const { layout, cells } = layOut(corpus, shards, { alpha, eta, calm: tolerance * CALM_PER_TOLERANCE });
  const settledMass =
    tolerance *
    Math.max(
      1,
      layout.slotCounts.reduce((sum, count) => sum + count, 0),
    );
  const outcome = await runSweeps(layout, { iterations, settledMass, threads });
  return new TopicModel({ ...collectCounts(corpus, layout, cells), alpha, eta, ...outcome });
}

function isLabeledDocument(document: Partial<LabeledDocument> | undefined): boolean {
  const isTextList = (list: unknown): boolean => Array.isArray(list) && list.every((item) => typeof item === "string");
  return isTextList(document?.tokens) && isTextList(document?.labels);
}

/** Copies the counts out of shared memory, with each topic's cells together. */
function collectCounts(
  { labels, vocabulary, documentLabels }: Corpus,
  layout: Layout,
  cells: CellIndex,
): Omit<TopicCounts, "alpha" | "eta" | "sweeps" | "converged"> {
  const cellCount = cells.start[cells.start.length - 1];
  const topicWords = {
    starts: new Int32Array(labels.length + 1),
    columns: new Int32Array(cellCount),
    values: new Float32Array(cellCount),
  };
  let end = 0;
  for (let label = 0; label < labels.length; label++) {
    for (let range = label; range < layout.shards * labels.length; range += labels.length) {
      topicWords.columns.set(cells.words.subarray(cells.start[range], cells.start[range + 1]), end);
      topicWords.values.set(layout.cellCounts.subarray(cells.start[range], cells.start[range + 1]), end);
      end += cells.start[range + 1] - cells.start[range];
    }
    topicWords.starts[label + 1] = end;
  }
  return {
    labels,
    vocabulary,
    topicWords,
    documentLabels: { ...documentLabels, values: new Float32Array(layout.slotCounts) },
  };
}
