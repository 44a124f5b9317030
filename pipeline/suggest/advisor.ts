import { tally } from "../collections.js";
import { labelKey } from "../text/label-key.js";
import { catchUp } from "./model/catch-up.js";
import type { Tagging } from "./model/tagging.js";
import type { SuggestionModel } from "./model/train.js";
import type { KeyPhrase } from "./start/key-phrases.js";
import { startingTagFinder } from "./start/starting-tags.js";
import { type ScoredTag, type SuggestedTag, Suggester } from "./suggester.js";
import type { TextIndex } from "./text/text-index.js";
import { type ApiText, type ApiWords, apiWords, wordsOf } from "./text/words.js";

export interface AdvisorInput {
  texts: readonly ApiText[];
  index: TextIndex;
  model: SuggestionModel;
  /** What the model was trained on, and the current tag for each of its tags. */
  trained: Tagging;
  successors: (number | undefined)[];
  /** It may have tags that no API uses: an imported vocabulary. */
  current: Tagging;
  phrases: KeyPhrase[];
  chanceOfNewTag: number;
  /** By API, the labels that were refused for it. */
  refusedLabels: Map<number, string[]>;
}

export interface Advice {
  /** A position in the current tagging. A key phrase that is no tag yet has none. */
  tag?: number;
  label: string;
  score: number;
  words: string[];
  /** Only a "learnt" score is calibrated on the catalogue's own tags. */
  basis: "learnt" | "vocabulary" | "key-phrase";
}

const MOST_SPARE = 5;

/** Joins what the model has learnt to the starting tags, and answers in the current tags. */
export class Advisor {
  private readonly suggester: Suggester;
  private readonly currentOf: (number | undefined)[];
  /** How many more to ask for, since merged tags come out as one and removed ones not at all. */
  private readonly spare: number;
  private readonly starting: { tag?: number; label: string }[];
  private readonly findStarting: (words: ApiWords) => SuggestedTag[];

  constructor(private readonly input: AdvisorInput) {
    const { texts, index, model, trained, current, successors, phrases, refusedLabels } = input;
    const { tagging, lessons, currentOf } = catchUp(trained, current, successors);
    this.suggester = new Suggester(texts, index, model, tagging, lessons);
    this.currentOf = currentOf;

    const learnt = new Set(currentOf);
    this.spare = Math.min(MOST_SPARE, currentOf.length - learnt.size + Number(learnt.has(undefined)));
    const stemsOf = (label: string) => wordsOf(label).stems.join(" ");
    const tagByStems = new Map(
      phrases.length ? current.labels.flatMap((labels, tag) => labels.map((label) => [stemsOf(label), tag])) : [],
    );
    const refusals = tally([...refusedLabels.values()].flat().map(labelKey));
    const starting = [
      ...current.labels.flatMap((labels, tag) => (learnt.has(tag) ? [] : [{ tag, labels, salience: 1 }])),
      ...phrases.map(({ label, salience }) => ({ tag: tagByStems.get(stemsOf(label)), labels: [label], salience })),
    ].map(({ tag, labels, salience }) => {
      const label = tag === undefined ? labels[0] : current.labels[tag][0];
      return {
        tag,
        label,
        labels,
        isConcept: tag !== undefined,
        salience: salience / (1 + (refusals.get(labelKey(label)) ?? 0)),
      };
    });
    this.starting = starting;
    this.findStarting = startingTagFinder(starting, input.chanceOfNewTag);
  }

  /** Tags for a text that is not in the catalogue, best first. */
  forText(text: ApiText, top: number): Advice[] {
    const words = apiWords(text);
    // An id is no description: "test-1" alone is not about testing.
    const { name, description } = words;
    const isKnown = (stem: string) => this.input.index.ids.has(stem);
    const hasKnownWord = description.stems.some(isKnown) || (Boolean(text.name) && name.stems.some(isKnown));
    const learnt = hasKnownWord ? this.suggester.forText(words, top + this.spare) : [];
    const spoken = hasKnownWord || text.name ? words : apiWords({ description: text.description });
    return this.joined(learnt, spoken).slice(0, top);
  }

  /** Tags that one of the catalogue's APIs lacks, and that nobody refused for it. */
  forApi(api: number, top: number): Advice[] {
    const { texts, current, refusedLabels } = this.input;
    const refused = (refusedLabels.get(api) ?? []).map(labelKey);
    const isOpen = ({ tag, label }: Advice) =>
      !current.tags[api].includes(tag ?? -1) && !(refused.length && refused.includes(labelKey(label)));
    return this.joined(this.suggester.forApi(api, top + this.spare), apiWords(texts[api]))
      .filter(isOpen)
      .slice(0, top);
  }

  /** The scores of an API's own tags and of their rivals, from models that never saw the API. */
  assess(api: number): ScoredTag[] {
    return this.inCurrentTags(this.suggester.assess(api));
  }

  private joined(learnt: SuggestedTag[], words: ApiWords): Advice[] {
    const { labels } = this.input.current;
    const advice = this.inCurrentTags(learnt).map(
      ({ tag, score, words }): Advice => ({ tag, label: labels[tag][0], score, words, basis: "learnt" }),
    );
    for (const found of this.starting.length ? this.findStarting(words) : []) {
      const { tag, label } = this.starting[found.tag];
      advice.push({ ...found, tag, label, basis: tag === undefined ? "key-phrase" : "vocabulary" });
    }
    advice.sort((a, b) => b.score - a.score);
    return advice.filter(
      ({ tag }, place) => tag === undefined || advice.findIndex((other) => other.tag === tag) === place,
    );
  }

  private inCurrentTags<Scored extends ScoredTag>(scored: Scored[]): Scored[] {
    const merged: Scored[] = [];
    for (const one of scored) {
      const tag = this.currentOf[one.tag];
      const same = merged.find((other) => other.tag === tag);
      if (same) same.score = 1 - (1 - same.score) * (1 - one.score);
      else if (tag !== undefined) merged.push({ ...one, tag });
    }
    return merged.sort((a, b) => b.score - a.score);
  }
}
