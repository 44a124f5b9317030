import { groupBy, obtain, unique } from "../../collections.js";
import { Accumulator } from "../../maths/accumulator.js";
import { rowOf, valueAt } from "../../maths/sparse.js";
import { LabelMatcher } from "../../text/label-matcher.js";
import { stem } from "../../text/stem.js";
import { isStopWord } from "../../text/stop-words.js";
import { termKey } from "../../text/term-key.js";
import { tokenize } from "../../text/tokens.js";
import type { Lineage } from "../lineage.js";
import { Lexicon } from "../text/lexicon.js";
import { labelStems } from "../text/mentions.js";
import { wordsOf } from "../text/words.js";
import { inverseFrequency, type SearchIndex } from "./bm25.js";

export interface SearchMatches {
  /** Best first. */
  apis: number[];
  scoreOf(api: number): number;
  /** The query's words that the API's text has, and the tags through which it was found. */
  explain(api: number): { words: string[]; tags: number[] };
}

/** One word of a query, and all that can stand for it. */
interface Term {
  typed: string;
  words: number[];
  /** The tags that the word names, with the share of the label that it is. */
  named: { tag: number; share: number }[];
}

/** A label that stands in for a tag of the query, as words of the index. */
interface Widening {
  tag: number;
  label: number[];
}

/** What an API gains for a tag that the query names, for a tag below that, and for a word that names a tag below. */
const OWN_TAG = 1.2;
const NARROWER_TAG = 0.9;
const NARROWER_WORD = 0.25;
/** What a cosine of 1 would add, beside the best score by words. */
const SENSE_WEIGHT = 1.3;
const MOST_NARROWER_LABELS = 60;
const BENEFIT_OF_DOUBT = 2;
/** With fewer APIs under a tag, as in an imported vocabulary, its labels are all there is to go by. */
const LEAST_EVIDENCE = 5;
const SHORTEST_PREFIX = 3;
const MOST_COMPLETIONS = 20;

/** BM25 over names and descriptions, widened through the taxonomy. */
export class Searcher {
  private readonly lexicon: Lexicon;
  private readonly matcher: LabelMatcher;
  private readonly tagsByKey: Map<string, { tag: number }[]>;
  /** The words with accents, by how they are typed without. */
  private readonly accented = new Map<string, number[]>();
  private readonly apiCount: number;
  private readonly widenings = new Map<number, Widening[]>();

  constructor(
    private readonly index: SearchIndex,
    private readonly labels: string[][],
    private readonly lineage: Lineage,
  ) {
    this.lexicon = new Lexicon(index);
    for (const [word, text] of this.lexicon.stems.entries()) {
      const plain = text.normalize("NFD").replace(/[\u0300-\u036f]/g, "");
      if (plain !== text) obtain(this.accented, stem(plain), () => []).push(word);
    }
    this.matcher = new LabelMatcher(labels);
    const spellings = labels.flatMap((ofTag, tag) => ofTag.map((label) => ({ tag, label })));
    this.tagsByKey = groupBy(spellings, ({ label }) => termKey(label));
    this.apiCount = lineage.tagsByApi.length;
  }

  /**
   * The APIs that match the query and fall under every one of `filters`. A blank query matches all, in their order.
   * `sensed` is how close a sentence model finds each API: the closest match too, whatever their words.
   */
  find(
    query: string,
    filters: readonly number[],
    sensed?: { cosines: Float32Array; closest: number[] },
  ): SearchMatches {
    const passes = (api: number) => filters.every((tag) => this.lineage.covering[api].includes(tag));
    const terms = this.termsOf(query);
    const explain = (api: number) => this.explain(terms, api);
    if (!query.trim()) return { apis: [...this.lineage.covering.keys()].filter(passes), scoreOf: () => 0, explain };

    const [scores, ofTerm] = [new Accumulator(this.apiCount), new Accumulator(this.apiCount)];
    const termsMatched = new Uint16Array(this.apiCount);
    for (const term of terms) {
      this.score(term, ofTerm);
      for (const api of ofTerm.touched) {
        scores.add(api, ofTerm.values[api]);
        termsMatched[api]++;
      }
      ofTerm.clear();
    }
    // An API that answers the whole query goes before one that answers a part of it loudly.
    const { values } = scores;
    for (const api of scores.touched) values[api] *= termsMatched[api] / terms.length;
    if (sensed) {
      const best = values[scores.top(1)[0]] || 1;
      for (const api of sensed.closest) scores.add(api, 0);
      for (const api of scores.touched) values[api] += SENSE_WEIGHT * best * Math.max(0, sensed.cosines[api]);
    }
    const apis = [...scores.touched].filter(passes).sort((a, b) => values[b] - values[a] || a - b);
    return { apis, scoreOf: (api) => values[api], explain };
  }

  /** How many of the APIs fall under each tag, for the tags that cover most: what adding that filter would leave. */
  facets(apis: readonly number[], top: number, filters: readonly number[]): { tag: number; count: number }[] {
    const counts = new Accumulator(this.lineage.above.length);
    for (const api of apis) for (const tag of this.lineage.covering[api]) counts.add(tag, 1);
    return counts.top(top, (tag) => !filters.includes(tag)).map((tag) => ({ tag, count: counts.values[tag] }));
  }

  private termsOf(query: string): Term[] {
    const content = wordsOf(query).content.map((form) => form.typed);
    // A query of stop words or symbols alone can still be a name or a tag: "IT", "Other".
    const typed = [content, tokenize(query), [query.trim()]].find((words) => words.length) as string[];
    const stems = typed.map((word) => stem(word));
    const terms: Term[] = typed.map((word, position) => ({
      typed: word,
      words: this.wordsFor(word, position === typed.length - 1),
      named: [],
    }));
    const name = (tag: number, from: number, length: number) => {
      for (const { named } of terms.slice(from, from + length)) {
        if (!named.some((other) => other.tag === tag)) named.push({ tag, share: 1 / length });
      }
    };
    for (const { tag } of this.tagsByKey.get(termKey(query)) ?? []) name(tag, 0, terms.length);
    const all = tokenize(query);
    const termsBefore = (position: number) => all.slice(0, position).filter((word) => !isStopWord(word)).length;
    this.matcher.visit(all, (tag, from, to) => name(tag, termsBefore(from), termsBefore(to) - termsBefore(from)));
    const distinct = terms.filter((_, position) => stems.indexOf(stems[position]) === position);
    const telling = distinct.filter((term) => term.named.length || !this.lexicon.stopStems.has(stem(term.typed)));
    return telling.length ? telling : distinct;
  }

  /** A last word that no API has may be one that is still being typed. */
  private wordsFor(typed: string, isLast: boolean): number[] {
    const known = this.lexicon.ids.get(stem(typed));
    const spelt = [...(known === undefined ? [] : [known]), ...(this.accented.get(stem(typed)) ?? [])];
    if (spelt.length) return spelt;
    if (!isLast || typed.length < SHORTEST_PREFIX) return [];
    const { starts } = this.index.postings;
    const uses = (word: number) => starts[word + 1] - starts[word];
    const completions = [...this.lexicon.stems.keys()].filter((word) => this.lexicon.stems[word].startsWith(typed));
    return completions.sort((a, b) => uses(b) - uses(a)).slice(0, MOST_COMPLETIONS);
  }

  private score({ words, named }: Term, scores: Accumulator): void {
    const raise = (api: number, score: number) => scores.add(api, Math.max(0, score - scores.values[api]));
    for (const word of words) this.visitTexts([word], raise);
    for (const { tag, share } of named) {
      for (const { label } of this.narrowerLabels(tag)) {
        this.visitTexts(label, (api, score) => raise(api, NARROWER_WORD * share * score));
      }
    }
    for (const { tag, share } of named) {
      const apis = this.lineage.apisUnder[tag];
      const rarity = share * inverseFrequency(apis.length, this.apiCount);
      for (const api of apis)
        scores.add(api, rarity * (this.lineage.tagsByApi[api].includes(tag) ? OWN_TAG : NARROWER_TAG));
    }
  }

  /** The other spellings of a tag and the labels of the tags below it. */
  private narrowerLabels(tag: number): Widening[] {
    return obtain(this.widenings, tag, () => this.findNarrowerLabels(tag));
  }

  private findNarrowerLabels(tag: number): Widening[] {
    const { below, apisUnder } = this.lineage;
    const mostUsed = below[tag].toSorted((a, b) => apisUnder[b].length - apisUnder[a].length);
    const labels = [tag, ...mostUsed.slice(0, MOST_NARROWER_LABELS)].flatMap((narrower) =>
      labelStems(this.labels[narrower])
        .filter((stems) => stems.every((word) => this.lexicon.ids.has(word)))
        .map((stems) => ({ tag: narrower, label: stems.map((word) => this.lexicon.ids.get(word) as number) })),
    );
    return labels.filter(({ label }) => this.pointsTo(label, tag));
  }

  /** Whether the tagged APIs bear out that a label's words mean the tag: "book" does not mean travel, though "Booking" does. */
  private pointsTo(label: number[], tag: number): boolean {
    let [tagged, under] = [0, 0];
    this.visitTexts(label, (api) => {
      const tags = this.lineage.covering[api];
      if (tags.length) tagged++;
      if (tags.includes(tag)) under++;
    });
    return (
      under + BENEFIT_OF_DOUBT >= (tagged + BENEFIT_OF_DOUBT) / 2 || this.lineage.apisUnder[tag].length < LEAST_EVIDENCE
    );
  }

  /** Visits the APIs whose text has all the words, with the lowest of their scores. */
  private visitTexts([first, ...others]: number[], visit: (api: number, score: number) => void): void {
    const { columns, values } = rowOf(this.index.postings, first);
    for (let entry = 0; entry < columns.length; entry++) {
      let score = values[entry];
      for (const word of others) score = Math.min(score, valueAt(this.index.postings, word, columns[entry]));
      if (score > 0) visit(columns[entry], score);
    }
  }

  private explain(terms: Term[], api: number): { words: string[]; tags: number[] } {
    const has = (word: number) => valueAt(this.index.postings, word, api) > 0;
    const { tagsByApi, above } = this.lineage;
    const tags = terms.flatMap(({ named, words }) =>
      named.flatMap(({ tag }) => {
        const carried = tagsByApi[api].filter((own) => own === tag || above[own].includes(tag));
        if (carried.length || words.some(has)) return carried;
        return this.narrowerLabels(tag).flatMap((narrower) => (narrower.label.every(has) ? [narrower.tag] : []));
      }),
    );
    return { words: terms.filter(({ words }) => words.some(has)).map(({ typed }) => typed), tags: unique(tags) };
  }
}
