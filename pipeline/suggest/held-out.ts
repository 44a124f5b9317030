import { seededRandom } from "../collections.js";
import { apisByTag, type Tagging } from "./model/tagging.js";
import { trainModel } from "./model/train.js";
import { Suggester } from "./suggester.js";
import { buildTextIndex, TextIndex } from "./text/text-index.js";
import { type ApiText, apiWords } from "./text/words.js";

/** Each is a mean over APIs. */
export interface RankingQuality {
  /** How often the first suggestion is one of the API's tags. */
  p1: number;
  /** The share of its tags among the first five. */
  r5: number;
  f1At5: number;
  ndcgAt5: number;
}

export interface HeldOutReport {
  trained: number;
  heldOut: number;
  suggester: RankingQuality;
  /** The five commonest tags, for every API. */
  baseline: RankingQuality;
}

const DEPTH = 5;
const HELD_OUT_SHARE = 0.2;
const LEAST_TAGGED = 10;

const discount = (rank: number): number => 1 / Math.log2(rank + 2);
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

export function rankingQuality(cases: { truth: readonly number[]; ranked: readonly number[] }[]): RankingQuality {
  const rows = cases.map(({ truth, ranked }) => {
    const hitRanks = [...ranked.slice(0, DEPTH).keys()].filter((rank) => truth.includes(ranked[rank]));
    return {
      p1: Number(hitRanks[0] === 0),
      r5: hitRanks.length / truth.length,
      f1At5: (2 * hitRanks.length) / (DEPTH + truth.length),
      ndcgAt5: sum(hitRanks.map(discount)) / sum(truth.slice(0, DEPTH).map((_, rank) => discount(rank))),
    };
  });
  const mean = (figure: keyof RankingQuality) => sum(rows.map((row) => row[figure])) / rows.length;
  return { p1: mean("p1"), r5: mean("r5"), f1At5: mean("f1At5"), ndcgAt5: mean("ndcgAt5") };
}

/** Trains without a fifth of the tagged APIs and suggests tags for them. Undefined when too few are tagged to tell. */
export function heldOutReport(texts: readonly ApiText[], tagging: Tagging): HeldOutReport | undefined {
  const random = seededRandom(1);
  const shuffled = tagging.tags
    .flatMap((tags, api) => (tags.length ? [{ api, order: random() }] : []))
    .sort((a, b) => a.order - b.order);
  if (shuffled.length < LEAST_TAGGED) return undefined;
  const heldOut = new Set(shuffled.slice(0, Math.round(HELD_OUT_SHARE * shuffled.length)).map(({ api }) => api));
  const isKept = (_: unknown, api: number) => !heldOut.has(api);

  const tags = tagging.tags.filter(isKept);
  const uses = apisByTag(tags, tagging.labels.length).map((apis) => apis.length);
  // A tag that only held-out APIs have would not be known yet.
  const labels = tagging.labels.map((spellings, tag) => (uses[tag] ? spellings : []));
  const known = { labels, tags, rejected: tagging.rejected.filter(isKept) };
  const index = new TextIndex(buildTextIndex(texts.filter(isKept)));
  const suggester = new Suggester(index, trainModel(index, known, { keepsScores: false }), known);
  const commonest = [...uses.keys()].sort((a, b) => uses[b] - uses[a]).slice(0, DEPTH);
  const qualityOf = (rank: (text: ApiText) => number[]) =>
    rankingQuality([...heldOut].map((api) => ({ truth: tagging.tags[api], ranked: rank(texts[api]) })));
  return {
    trained: shuffled.length - heldOut.size,
    heldOut: heldOut.size,
    suggester: qualityOf((text) => suggester.forText(apiWords(text), DEPTH).map(({ tag }) => tag)),
    baseline: qualityOf(() => commonest),
  };
}
