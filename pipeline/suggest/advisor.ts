import { tally } from "../collections.js";
import { labelKey } from "../text/label-key.js";
import type { Course } from "./model/lessons.js";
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
  /** It may have tags that no API uses: an imported vocabulary. */
  course: Course;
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

/** Joins what the model has learnt to the starting tags. */
export class Advisor {
  private readonly suggester: Suggester;
  private readonly starting: { tag?: number; label: string }[];
  private readonly findStarting: (words: ApiWords) => SuggestedTag[];

  constructor(private readonly input: AdvisorInput) {
    const { texts, index, model, course, phrases, refusedLabels } = input;
    const { current, trained, lessons } = course;
    this.suggester = new Suggester(texts, index, model, current, lessons, trained.tags);

    const learnt = new Set([
      ...trained.labels.keys(),
      ...lessons.flatMap(({ tag, accepted }) => (accepted ? [tag] : [])),
    ]);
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
    const learnt = hasKnownWord ? this.suggester.forText(words, top) : [];
    const spoken = hasKnownWord || text.name ? words : apiWords({ description: text.description });
    return this.joined(learnt, spoken).slice(0, top);
  }

  /** Tags that one of the catalogue's APIs lacks, and that nobody refused for it. */
  forApi(api: number, top: number): Advice[] {
    const { texts, course, refusedLabels } = this.input;
    const refused = (refusedLabels.get(api) ?? []).map(labelKey);
    const isOpen = ({ tag, label }: Advice) =>
      !course.current.tags[api].some((own) => course.positions[own] === tag) &&
      !(refused.length && refused.includes(labelKey(label)));
    return this.joined(this.suggester.forApi(api, top), apiWords(texts[api])).filter(isOpen).slice(0, top);
  }

  /** The scores of an API's own tags and of their rivals, from models that never saw the API. */
  assess(api: number): ScoredTag[] {
    return this.suggester.assess(api).map(({ tag, score }) => ({ tag: this.input.course.positions[tag], score }));
  }

  private joined(learnt: SuggestedTag[], words: ApiWords): Advice[] {
    const { current, positions } = this.input.course;
    const advice = learnt.map(
      ({ tag, score, words }): Advice => ({
        tag: positions[tag],
        label: current.labels[tag][0],
        score,
        words,
        basis: "learnt",
      }),
    );
    for (const found of this.starting.length ? this.findStarting(words) : []) {
      const { tag, label } = this.starting[found.tag];
      advice.push({
        ...found,
        tag: tag === undefined ? tag : positions[tag],
        label,
        basis: tag === undefined ? "key-phrase" : "vocabulary",
      });
    }
    advice.sort((a, b) => b.score - a.score);
    return advice.filter(
      ({ tag }, place) => tag === undefined || advice.findIndex((other) => other.tag === tag) === place,
    );
  }
}
