import { type SparseRows, valueAt } from "../maths/sparse.js";
import { stem } from "../text/stem.js";
import { isStopWord } from "../text/stop-words.js";
import { correctionsFor, type Lesson } from "./model/lessons.js";
import { type ReadText, SignalReader, type TagQuestion, type TagReading } from "./model/signals.js";
import { probabilityOf } from "./model/stack.js";
import type { Tagging } from "./model/tagging.js";
import { CANDIDATES, type SuggestionModel } from "./model/train.js";
import type { TextIndex } from "./text/text-index.js";
import { type ApiText, type ApiWords, apiWords, typedForm } from "./text/words.js";

export interface ScoredTag {
  tag: number;
  /** The probability that the catalogue's owner would give the API this tag. */
  score: number;
}

export interface SuggestedTag extends ScoredTag {
  /** The words that speak for the tag, strongest first, as the text has them. */
  words: string[];
}

const MOST_WORDS = 5;
/** A word is named when it gives at least this share of what the strongest word gives. */
const WORD_SHARE = 0.15;
/** A word that many APIs have, such as "provides", is no reason for a tag unless its classifier leans on it this much. */
const TELLING_WEIGHT = 0.5;

/** A trained model put to work. `tagging` is the current one: it may have more tags than the model, after its own. */
export class Suggester {
  private readonly reader: SignalReader;
  private readonly corrections?: SparseRows;

  constructor(
    private readonly texts: readonly ApiText[],
    private readonly index: TextIndex,
    private readonly model: SuggestionModel,
    private readonly tagging: Tagging,
    lessons: readonly Lesson[] = [],
    /** By API, the tags that the model was trained with. */
    private readonly trainedTags = tagging.tags,
  ) {
    this.reader = new SignalReader(index, model.space, tagging);
    if (lessons.length === 0) return;
    const featuresOf = (api: number) => this.reader.readText(apiWords(texts[api]), api).features;
    this.corrections = correctionsFor(lessons, featuresOf, model, tagging.labels.length);
  }

  /** Tags for a text that is not in the catalogue, best first. */
  forText(words: ApiWords, top: number): SuggestedTag[] {
    return this.suggest(
      { text: this.reader.readText(words), models: this.model, count: Math.max(CANDIDATES, top) },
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
    return this.scored(this.reader.read({ ...this.about(api, CANDIDATES), also: this.tagging.tags[api] }));
  }

  private about(api: number, count: number): TagQuestion {
    const text = this.reader.readText(apiWords(this.texts[api]), api);
    return { text, models: this.model, count, self: { api, tags: this.trainedTags[api] } };
  }

  private scored({ candidates, signals }: TagReading): ScoredTag[] {
    return candidates
      .map((tag, row) => ({ tag, score: probabilityOf(this.model.stack, signals, row, tag) }))
      .sort((a, b) => b.score - a.score);
  }

  private suggest(question: TagQuestion, top: number, settled: number[]): SuggestedTag[] {
    const evidence = this.reader.read({ ...question, corrections: this.corrections });
    const suggestions: SuggestedTag[] = [];
    for (const { tag, score } of this.scored(evidence)) {
      if (suggestions.length === top) break;
      const words = settled.includes(tag) ? [] : this.wordsFor(tag, question.text);
      if (words.length) suggestions.push({ tag, score, words });
    }
    return suggestions;
  }

  /** The tag's own label first, then the words by what they add to its margin and to its centroid's cosine. */
  private wordsFor(tag: number, { words, vector, mentions }: ReadText): string[] {
    const support: { word: number; amount: number }[] = [];
    for (let entry = 0; entry < vector.columns.length; entry++) {
      const word = vector.columns[entry];
      const correction = this.corrections ? valueAt(this.corrections, word, tag) : 0;
      const weight = valueAt(this.model.weights, word, tag) + correction;
      if (this.index.isCommon(word) && weight < TELLING_WEIGHT) continue;
      const amount = (weight + valueAt(this.model.profiles, word, tag)) * vector.values[entry];
      if (amount > 0) support.push({ word, amount });
    }
    support.sort((a, b) => b.amount - a.amount);
    const named = mentions.get(tag)?.words.filter((word) => !isStopWord(word)) ?? [];
    const said = named.map((word) => stem(word));
    for (const { word, amount } of support) {
      if (named.length >= MOST_WORDS || amount < WORD_SHARE * support[0].amount) break;
      if (!said.includes(this.index.stems[word])) named.push(typedForm(words, this.index.stems[word]));
    }
    return named;
  }
}
