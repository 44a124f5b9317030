import { compareText, evenSample, obtain, tally } from "../../collections.js";
import { Accumulator } from "../../maths/accumulator.js";
import { LabelMatcher } from "../../text/label-matcher.js";
import { sentencesOf } from "../../text/noun-phrases.js";
import { stem } from "../../text/stem.js";
import { isStopWord } from "../../text/stop-words.js";
import { tokenize } from "../../text/tokens.js";
import type { Tagger, Word } from "../../text/word-roles.js";
import { mentionsIn, prominenceOf } from "../text/mentions.js";
import type { TextIndex } from "../text/text-index.js";
import { type ApiText, stemsOf } from "../text/words.js";
import type { KeyPhrase } from "./starting-tags.js";

/** The words that describe any Web API, whatever it is for. */
const TRADE_WORDS = new Set(
  `api service web data information user developer application app access request response method call endpoint json xml
  rest restful soap http https protocol format function functionality feature platform interface system documentation
  example detail list use way type number set version website site url key result resource client support provider
  operation parameter tool solution software party range variety part ability time id integration online com org
  net io gov`
    .split(/\s+/)
    .map((word) => stem(word)),
);
const ACRONYM = /^\p{Lu}{2,5}$/u;
const MOST_TEXTS = 4000;
const OPENING_LETTERS = 600;
const MOST_PHRASE_WORDS = 3;
/** A vocabulary grows with about the square root of its texts. */
const PHRASES_PER_ROOT = 30;
/** A phrase in more of the catalogue than this tells its APIs apart too little, unless the catalogue is tiny. */
const BROADEST_SHARE = 0.3;
const TINY_CATALOGUE = 5;

/** The noun phrases that would make good tags: those that APIs put first, and whose APIs are alike in other ways too. */
export function keyPhrases(texts: readonly ApiText[], index: TextIndex, tagger: Tagger): KeyPhrase[] {
  const sample = evenSample([...texts.keys()], MOST_TEXTS);
  const phrases = nounPhrases(
    sample.map((api) => texts[api]),
    tagger,
    index.stopStems,
  );
  const matcher = new LabelMatcher(phrases.map(({ label }) => [label]));
  const uses = phrases.map(() => ({ apis: [] as number[], prominence: 0 }));
  for (const api of sample) {
    for (const [phrase, mention] of mentionsIn(matcher, index.wordsAt(api))) {
      uses[phrase].apis.push(api);
      uses[phrase].prominence += prominenceOf(mention);
    }
  }

  const sum = new Accumulator(index.stems.length);
  const ranked = uses
    .flatMap(({ apis, prominence }, phrase) => {
      if (apis.length === 0 || apis.length > Math.max(TINY_CATALOGUE, BROADEST_SHARE * sample.length)) return [];
      const { label, count, common } = phrases[phrase];
      // A word that is mostly a verb makes a poor tag, and so does a provider's name.
      const fitness = Math.min(1, count / apis.length) * Math.min(1, 0.3 + (2 * common) / count);
      const spread = Math.log1p(apis.length) ** 1.5;
      return [{ label, worth: fitness * spread * (prominence / apis.length) * Math.sqrt(cohesion(apis, index, sum)) }];
    })
    .sort((a, b) => b.worth - a.worth || compareText(a.label, b.label))
    .slice(0, Math.ceil(PHRASES_PER_ROOT * Math.sqrt(texts.length)));
  return ranked.map(({ label, worth }) => ({ label, salience: worth / ranked[0].worth }));
}

/** The mean cosine between the APIs, drawn towards a low one where there are few pairs to judge by. */
function cohesion(apis: number[], index: TextIndex, sum: Accumulator): number {
  for (const api of apis) sum.addRow(index.data.vectors, api, 1);
  const squares = sum.touched.reduce((total, word) => total + sum.values[word] ** 2, 0);
  sum.clear();
  const mean = apis.length > 1 ? (squares - apis.length) / (apis.length * (apis.length - 1)) : 0;
  // Texts from one template are alike without the phrase being a subject.
  return (Math.min(mean, 0.15) * (apis.length - 1) + 0.02) / (apis.length + 1);
}

interface NounPhrase {
  /** Its commonest spelling. */
  label: string;
  /** How often it was seen as a noun phrase, and how often of those as a common noun. */
  count: number;
  common: number;
}

function nounPhrases(texts: ApiText[], tagger: Tagger, stopStems: ReadonlySet<string>): NounPhrase[] {
  const seen = new Map<string, Word[][]>();
  for (const { name = "", description } of texts) {
    const sentences = [name, description.slice(0, OPENING_LETTERS)].flatMap((text) => sentencesOf(tagger(text)));
    for (const words of sentences
      .flatMap(({ phrases }) => phrases)
      .flatMap((phrase) => termsIn(phrase.words, stopStems))) {
      obtain(seen, stemsOf(labelOf(words)).join(" "), () => []).push(words);
    }
  }
  return [...seen.values()].map((uses) => ({
    label: [...tally(uses.map(labelOf))].reduce((best, next) => (next[1] > best[1] ? next : best))[0],
    count: uses.length,
    common: uses.filter((words) => words.some(({ text, lower }) => text === lower || ACRONYM.test(text))).length,
  }));
}

function labelOf(words: Word[]): string {
  return words.map(({ text, lower }) => (ACRONYM.test(text) ? text : lower)).join(" ");
}

/** Each noun of a phrase, and the whole phrase, once stop words and the trade's own are cut out. */
function termsIn(phrase: Word[], stopStems: ReadonlySet<string>): Word[][] {
  const isFiller = (word: string) => isStopWord(word) || TRADE_WORDS.has(stem(word)) || stopStems.has(stem(word));
  const runs: Word[][] = [[]];
  for (const word of phrase) {
    const parts = tokenize(word.lower);
    const isPlain = parts.length > 0 && !parts.some(isFiller);
    if (isPlain && word.lower.length > 1) runs[runs.length - 1].push(word);
    else runs.push([]);
  }
  const nouns = runs.flat().flatMap((word) => (word.role === "noun" ? [[word]] : []));
  const whole = runs.filter((run) => run.length > 1 && run.length <= MOST_PHRASE_WORDS && run.at(-1)?.role === "noun");
  return [...nouns, ...whole];
}
