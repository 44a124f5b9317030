import { tally } from "../collections.js";
import { type DenseRows, pickRows } from "../maths/dense.js";
import { labelKey } from "../text/label-key.js";
import type { Course } from "./model/lessons.js";
import type { SuggestionModel } from "./model/train.js";
import { Placer, type PlacerInput } from "./scheme/placer.js";
import { type KeyPhrase, phraseFinder } from "./start/starting-tags.js";
import { type ScoredTag, type SuggestedTag, Suggester } from "./suggester.js";
import type { TextIndex } from "./text/text-index.js";
import { type ApiText, type ApiWords, apiWords, stemsOf, type WordForm } from "./text/words.js";

export interface AdvisorInput {
  texts: readonly ApiText[];
  index: TextIndex;
  model: SuggestionModel;
  /** It may have tags that no API uses: an imported vocabulary. */
  course: Course;
  /** Absent when the catalogue's tags teach every concept well enough. */
  placing?: PlacerInput;
  /** The APIs' sentence vectors, if the project names a model. */
  senses?: DenseRows;
  phrases: KeyPhrase[];
  chanceOfNewTag: number;
  /** By API, the labels that were refused for it. */
  refusedLabels: Map<number, string[]>;
}

export interface Advice {
  /** The tag's number as it was given. A key phrase that is no tag yet has none. */
  tag?: number;
  label: string;
  score: number;
  words: string[];
  /** What gave most of the score. Only a "learnt" one is calibrated on the catalogue's own tags. */
  basis: "learnt" | "vocabulary" | "key-phrase";
}

/** With so many examples, what is learnt of a concept counts as much as what the scheme says. */
const EVEN_EXAMPLES = 6;
/** What is left to the scheme, in a well-tagged catalogue, for a concept that no API has. */
const UNUSED_SHARE = 0.25;
const BLENDED = 10;

/** From 0 to 1: how far the tags that are trained on stand for the whole catalogue. */
export function trustInTags({ trained: { tags } }: Course, chanceOfNewTag: number): number {
  const share = tags.filter((own) => own.length > 0).length / (tags.length || 1);
  return Math.min(1, (1 - chanceOfNewTag * (1 - share ** 2)) / 0.9);
}

/** Blends what the model has learnt with what the scheme says, and adds the key phrases. */
export class Advisor {
  private readonly suggester: Suggester;
  private readonly placer?: Placer;
  private readonly trust: number;
  /** By the tag's number as it was given. */
  private readonly labels: string[][];
  private readonly uses: Int32Array;
  private readonly findPhrases: (words: ApiWords) => Omit<Advice, "basis">[];

  constructor(private readonly input: AdvisorInput) {
    const { index, model, course, placing, senses, phrases, refusedLabels, chanceOfNewTag } = input;
    const { current, trained, lessons, positions } = course;
    this.suggester = new Suggester(index, model, current, { lessons, trainedTags: trained.tags, senses });
    this.trust = trustInTags(course, chanceOfNewTag);
    this.labels = new Array(positions.length);
    this.uses = new Int32Array(positions.length);
    positions.forEach((position, tag) => {
      this.labels[position] = current.labels[tag];
      this.uses[position] = model.uses[tag] ?? 0;
    });
    const given = (byApi: number[][]) => byApi.map((tags) => tags.map((tag) => positions[tag]));
    this.placer =
      placing &&
      new Placer(placing, { labels: this.labels, tags: given(current.tags), rejected: given(current.rejected) });

    const keyOf = (label: string) => stemsOf(label).join(" ");
    const concepts = new Set(phrases.length ? this.labels.flat().map(keyOf) : []);
    const refusals = tally([...refusedLabels.values()].flat().map(labelKey));
    const open = phrases
      .filter(({ label }) => !concepts.has(keyOf(label)))
      .map(({ label, salience }) => ({ label, salience: salience / (1 + (refusals.get(labelKey(label)) ?? 0)) }));
    this.findPhrases = open.length ? phraseFinder(open, chanceOfNewTag) : () => [];
  }

  /** Tags for a text that is not in the catalogue, best first. `sense` is its sentence vector, as one row. */
  forText(text: ApiText, top: number, sense?: DenseRows): Advice[] {
    let words = apiWords(text);
    // An id is no description: "test-1" alone is not about testing.
    const isKnown = (form: WordForm) => this.input.index.idOf(form) >= 0;
    if (!text.name && !words.description.content.some(isKnown)) words = apiWords({ description: text.description });
    const meant = words.name.content.length + words.description.content.length > 0 ? sense : undefined;
    const learnt = (count: number) => this.suggester.forText(words, count, meant);
    return this.blended(learnt, text, words, meant, top, () => true);
  }

  /** Tags that one of the catalogue's APIs lacks, and that nobody refused for it. */
  forApi(api: number, top: number): Advice[] {
    const { texts, index, course, senses, refusedLabels } = this.input;
    const refused = (refusedLabels.get(api) ?? []).map(labelKey);
    const settled = [...course.current.tags[api], ...course.current.rejected[api]].map((tag) => course.positions[tag]);
    const isOpen = ({ tag, label }: Pick<Advice, "tag" | "label">) =>
      tag === undefined ? !refused.includes(labelKey(label)) : !settled.includes(tag);
    const { name, description } = texts[api];
    const learnt = (count: number) => this.suggester.forApi(api, count);
    const sense = senses && (name || description) ? pickRows(senses, [api]) : undefined;
    return this.blended(learnt, texts[api], index.wordsAt(api), sense, top, isOpen);
  }

  /** Like `forApi`, as of the training and without the words, which for most APIs is known already. */
  prospects(api: number, top: number): Pick<Advice, "label" | "score">[] {
    if (this.placer || this.input.phrases.length) return this.forApi(api, top);
    const [{ tags, rejected }, { labels }] = [this.input.course.trained, this.input.course.current];
    return this.suggester
      .assess(api)
      .filter(({ tag }) => !tags[api].includes(tag) && !rejected[api].includes(tag))
      .slice(0, top)
      .map(({ tag, score }) => ({ label: labels[tag][0], score }));
  }

  /** The scores of an API's own tags and of their rivals, from models that never saw the API. */
  assess(api: number): ScoredTag[] {
    return this.suggester.assess(api).map(({ tag, score }) => ({ tag: this.input.course.positions[tag], score }));
  }

  private blended(
    findLearnt: (count: number) => SuggestedTag[],
    text: ApiText,
    words: ApiWords,
    sense: DenseRows | undefined,
    top: number,
    isOpen: (advice: Pick<Advice, "tag" | "label">) => boolean,
  ): Advice[] {
    const { labels, uses } = this;
    const { chances, wordsFor } = this.placer?.place(text, words, sense) ?? { chances: new Map<number, number>() };
    // The model is trusted as far as the concepts that this text seems to be about have examples. Otherwise the
    // first concept to get some would draw every API.
    let taught = this.placer ? 0 : 1;
    let unplaced = 1;
    for (const [tag, chance] of chances) {
      taught += (chance * uses[tag]) / (uses[tag] + EVEN_EXAMPLES);
      unplaced -= chance;
    }
    const doubt = (1 - this.trust) * (1 - taught);
    const placed = (tag: number) => (chances.get(tag) ?? 0) * (uses[tag] ? doubt : Math.max(doubt, UNUSED_SHARE));

    const learnt = doubt < 1 && labels.length ? findLearnt(this.placer ? Math.max(BLENDED, top) : top) : [];
    const advice = learnt.map(({ tag: own, score, words }): Advice => {
      const tag = this.input.course.positions[own];
      const [fromTags, fromScheme] = [(1 - doubt) * score, placed(tag)];
      chances.delete(tag);
      const basis = fromTags >= fromScheme ? "learnt" : "vocabulary";
      return { tag, label: labels[tag][0], score: Math.min(1, fromTags + fromScheme), words, basis };
    });
    for (const tag of chances.keys()) {
      if (placed(tag) > 0)
        advice.push({ tag, label: labels[tag][0], score: placed(tag), words: [], basis: "vocabulary" });
    }
    for (const phrase of this.findPhrases(words))
      advice.push({ ...phrase, score: unplaced * phrase.score, basis: "key-phrase" });
    const best = advice
      .filter(isOpen)
      .sort((a, b) => b.score - a.score)
      .slice(0, top);
    for (const one of best) if (one.basis === "vocabulary" && wordsFor) one.words = wordsFor(one.tag as number);
    return best;
  }
}
