import { type DenseRows, pickRows } from "../maths/dense.js";
import { rowOf, type SparseRows } from "../maths/sparse.js";
import { correctionsFor, type Lesson } from "./model/lessons.js";
import { SignalReader, type TagQuestion, type TagReading } from "./model/signals.js";
import { probabilityOf } from "./model/stack.js";
import type { Tagging } from "./model/tagging.js";
import { CANDIDATES, type SuggestionModel } from "./model/train.js";
import { reasonWords } from "./reasons.js";
import { newValues } from "./text/blocks.js";
import type { TextIndex } from "./text/text-index.js";
import type { ApiWords } from "./text/words.js";

export interface ScoredTag {
  tag: number;
  /** The probability that the catalogue's owner would give the API this tag. */
  score: number;
}

export interface SuggestedTag extends ScoredTag {
  /** The words that speak for the tag, strongest first, as the text has them. */
  words: string[];
}

/** A word that many APIs have, such as "provides", is no reason for a tag unless its classifier leans on it this much. */
const TELLING_WEIGHT = 0.5;

interface SuggesterExtras {
  lessons?: readonly Lesson[];
  /** By API, the tags that the model was trained with, if they are not the current ones. */
  trainedTags?: number[][];
  /** The APIs' sentence vectors, if the model was trained with them. */
  senses?: DenseRows;
}

/** A trained model put to work. `tagging` is the current one: it may have more tags than the model, after its own. */
export class Suggester {
  private readonly reader: SignalReader;
  private readonly corrections?: SparseRows;
  private readonly rowOfTag: Int32Array;

  constructor(
    private readonly index: TextIndex,
    private readonly model: SuggestionModel,
    private readonly tagging: Tagging,
    private readonly extras: SuggesterExtras = {},
  ) {
    const { lessons = [] } = extras;
    this.rowOfTag = new Int32Array(tagging.labels.length);
    this.reader = new SignalReader(index, model.space, tagging);
    if (lessons.length === 0) return;
    const featuresOf = (api: number) => this.reader.readText(index.wordsAt(api), api).features;
    this.corrections = correctionsFor(lessons, featuresOf, model, tagging.labels.length);
  }

  /** Tags for a text that is not in the catalogue, best first. */
  forText(words: ApiWords, top: number, sense?: DenseRows): SuggestedTag[] {
    return this.suggest(
      { text: this.reader.readText(words), sense, models: this.model, count: Math.max(CANDIDATES, top) },
      top,
      [],
    );
  }

  /** Tags that one of the catalogue's APIs lacks, and that nobody refused for it. */
  forApi(api: number, top: number): SuggestedTag[] {
    const settled = [...this.tagging.tags[api], ...this.tagging.rejected[api]];
    return this.suggest(this.about(api, Math.max(CANDIDATES, top + settled.length)), top, settled);
  }

  /** The scores of an API's own tags and of their rivals, from models that never saw the API. */
  assess(api: number): ScoredTag[] {
    const { columns, values } = rowOf(this.model.heldOutScores, api);
    if (columns.length && this.tagging.tags[api].every((tag) => columns.includes(tag))) {
      return Array.from(columns, (tag, entry) => ({ tag, score: values[entry] })).sort((a, b) => b.score - a.score);
    }
    return this.scored(this.reader.read({ ...this.about(api, CANDIDATES), also: this.tagging.tags[api] }));
  }

  private about(api: number, count: number): TagQuestion {
    const { trainedTags = this.tagging.tags, senses } = this.extras;
    const text = this.reader.readText(this.index.wordsAt(api), api);
    return {
      text,
      models: this.model,
      count,
      sense: senses && pickRows(senses, [api]),
      self: { api, tags: trainedTags[api] },
    };
  }

  private scored({ candidates, signals }: TagReading): ScoredTag[] {
    return candidates
      .map((tag, row) => ({ tag, score: probabilityOf(this.model.stack, signals, row, tag) }))
      .sort((a, b) => b.score - a.score);
  }

  private suggest(question: TagQuestion, top: number, settled: number[]): SuggestedTag[] {
    const reading = this.reader.read({ ...question, corrections: this.corrections });
    const { text, sense } = question;
    const { length } = text.vector.columns;
    const open = this.scored(reading).filter(({ tag }) => !settled.includes(tag));
    const suggestions: SuggestedTag[] = [];
    for (let tried = 0; suggestions.length < top && tried < open.length; ) {
      const next = open.slice(tried, tried + top - suggestions.length);
      tried += next.length;
      const weights = this.wordWeights(next, text.vector.columns);
      next.forEach(({ tag, score }, row) => {
        const own = weights.subarray((row + 1) * length, (row + 2) * length);
        const words = reasonWords(text, text.mentions.get(tag), own, this.index);
        // A sentence model needs no word in common.
        if (words.length || sense) suggestions.push({ tag, score, words });
      });
    }
    return suggestions;
  }

  /**
   * What each word adds to a tag's margin and to its centroid's cosine: a row for each of the tags, after an
   * empty one. One pass over a word's weights is quicker than a search for each tag.
   */
  private wordWeights(tags: ScoredTag[], words: Int32Array): Float32Array {
    const { model, index, corrections, rowOfTag } = this;
    const weights = newValues((tags.length + 1) * words.length);
    const add = ({ starts, columns, values }: SparseRows, entry: number) => {
      for (let at = starts[words[entry]], end = starts[words[entry] + 1]; at < end; at++) {
        const place = rowOfTag[columns[at]];
        if (place !== 0) weights[place + entry] += values[at];
      }
    };
    for (let row = 0; row < tags.length; row++) rowOfTag[tags[row].tag] = (row + 1) * words.length;
    for (let entry = 0; entry < words.length; entry++) {
      add(model.weights, entry);
      if (corrections) add(corrections, entry);
      if (!index.isCommon(words[entry])) add(model.profiles, entry);
      else
        for (const { tag } of tags)
          if (weights[rowOfTag[tag] + entry] < TELLING_WEIGHT) weights[rowOfTag[tag] + entry] = 0;
    }
    for (const { tag } of tags) rowOfTag[tag] = 0;
    return weights;
  }
}
