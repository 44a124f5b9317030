import { evenSample } from "../collections.js";
import { Accumulator } from "../maths/sparse.js";
import type { Lineage } from "./lineage.js";
import { apisByTag, type Tagging } from "./model/tagging.js";
import type { ScoredTag } from "./suggester.js";

/** `gain` is in one unit for every kind: the number of taggings that a fix can be expected to put right. */
export type TagFinding = { tag: number; gain: number } & (
  | { kind: "wrong"; api: number; score: number; typical: number }
  | { kind: "missing"; api: number; score: number }
  | { kind: "synonyms"; into: number; score: number }
  | { kind: "rare"; uses: number }
  | { kind: "broad"; uses: number; score: number }
);

export interface AuditInput {
  tagging: Tagging;
  lineage: Lineage;
  /** By API: held-out scores for its own tags and their rivals. */
  scores: ScoredTag[][];
  /** Whether a person has confirmed that the API has the tag. */
  isConfirmed(api: number, tag: number): boolean;
  /** Whether a person has said that the two tags differ. */
  areDistinct(tag: number, other: number): boolean;
}

const LIKELY = 0.5;
/** A tag looks wrong on an API where it scores under this share of what it scores on its other APIs. */
const WRONG_SHARE = 0.03;
/** The share of taggings that are taken to be mistakes, before any text is read. */
const SLIP_RATE = 0.05;
const LEAST_TYPICAL_SCORE = 0.3;
/** Under this many uses, a tag's scores say too little. */
const LEAST_USES_TO_JUDGE = 5;
const MOST_RARE_USES = 2;
const BROAD_SHARE = 0.3;
/** A tag on this share of the APIs is a catch-all when its own APIs' texts give it a mean score under `VAGUE_SCORE`. */
const COMMON_SHARE = 0.02;
const VAGUE_SCORE = 0.2;
const LEAST_USES_TO_BE_BROAD = 10;
const SYNONYM_SCORE = 0.7;
const LEAST_JOINT_SCORE = 0.25;
const LEAST_APART = 3;
const RIVALS = 4;
/** A common tag is the rival of many, so only a sample of its APIs is looked at. */
const MOST_COMPARED = 500;

/** What looks amiss in a catalogue's tags, the largest gain first. */
export function auditTags(input: AuditInput): TagFinding[] {
  const apisOf = apisByTag(input.tagging.tags, input.tagging.labels.length);
  const typical = apisOf.map((apis, tag) => meanScore(input.scores, apis, tag));
  return [
    ...input.scores.flatMap((_, api) => apiFindings(input, api, apisOf, typical)),
    ...synonyms(input, apisOf),
    ...apisOf.flatMap((apis, tag) => useFindings(input, tag, apis, typical[tag])),
  ].sort((a, b) => b.gain - a.gain);
}

function meanScore(scores: ScoredTag[][], apis: number[], tag: number): number {
  let total = 0;
  for (const api of apis) for (const scored of scores[api]) if (scored.tag === tag) total += scored.score;
  return total / Math.max(1, apis.length);
}

function apiFindings(input: AuditInput, api: number, apisOf: number[][], typical: number[]): TagFinding[] {
  const { tagging, lineage, scores, isConfirmed } = input;
  const isNotable = ({ tag, score }: ScoredTag) => score >= LIKELY || score < WRONG_SHARE * typical[tag];
  return scores[api].filter(isNotable).flatMap(({ tag, score }): TagFinding[] => {
    if (!tagging.tags[api].includes(tag)) {
      const isSettled = lineage.covering[api].includes(tag) || tagging.rejected[api].includes(tag);
      return score >= LIKELY && !isSettled ? [{ kind: "missing", api, tag, score, gain: score }] : [];
    }
    // A tag that texts seldom reveal, such as a country, may well be right where the text is silent.
    const canTell = apisOf[tag].length >= LEAST_USES_TO_JUDGE && typical[tag] >= LEAST_TYPICAL_SCORE;
    if (!canTell || score >= WRONG_SHARE * typical[tag]) return [];
    // The two ways to come by the tag: a slip, or by right.
    const slip = (SLIP_RATE * apisOf[tag].length) / scores.length;
    const gain = slip / (slip + score);
    const isBorneOut = scores[api].some((other) => other.score >= LIKELY && lineage.areRelated(tag, other.tag));
    return isConfirmed(api, tag) || isBorneOut ? [] : [{ kind: "wrong", api, tag, score, typical: typical[tag], gain }];
  });
}

/** Pairs of tags that the texts point to and yet cannot tell apart. The rarer is to go into the commoner. */
function synonyms(input: AuditInput, apisOf: number[][]): TagFinding[] {
  const sums = new Accumulator(apisOf.length);
  return apisOf.flatMap((apis, tag) => {
    if (apis.length < LEAST_USES_TO_JUDGE) return [];
    sums.clear();
    for (const api of apis) for (const scored of input.scores[api]) sums.add(scored.tag, scored.score);
    const findings = sums.top(RIVALS).flatMap((into): TagFinding[] => {
      const isCommoner = (apisOf[into].length - apis.length || tag - into) > 0;
      if (!isCommoner || input.lineage.areRelated(tag, into) || input.areDistinct(tag, into)) return [];
      const score = confusion(input, apisOf, tag, into);
      const belief = ((score - SYNONYM_SCORE) / (1 - SYNONYM_SCORE)) ** 2;
      return score > SYNONYM_SCORE ? [{ kind: "synonyms", tag, into, score, gain: apis.length * belief }] : [];
    });
    return findings.sort((a, b) => b.gain - a.gain).slice(0, 1);
  });
}

/**
 * 1 when each tag fits the other's APIs as well as its own, whichever is the commoner. APIs with both say nothing
 * either way, so tags that hardly come apart are judged by their overlap instead.
 */
function confusion({ tagging, scores }: AuditInput, apisOf: number[][], tag: number, other: number): number {
  const without = (apis: readonly number[], absent: number) =>
    apis.filter((api) => !tagging.tags[api].includes(absent));
  const alone = without(apisOf[tag], other);
  if (alone.length < LEAST_APART) return (apisOf[tag].length - alone.length) / (apisOf[other].length + alone.length);
  const [own, crossed] = [tag, other].map((one) => meanScore(scores, alone, one));
  if (own + crossed < LEAST_JOINT_SCORE) return 0;
  const otherAlone = without(evenSample(apisOf[other], MOST_COMPARED), tag);
  const [otherOwn, otherCrossed] = [other, tag].map((one) => meanScore(scores, otherAlone, one));
  if (otherOwn + otherCrossed < LEAST_JOINT_SCORE) return 0;
  return Math.min(1, Math.sqrt((crossed * otherCrossed) / (own * otherOwn))) || 0;
}

function useFindings({ tagging, lineage }: AuditInput, tag: number, apis: number[], score: number): TagFinding[] {
  const uses = apis.length;
  if (uses > 0 && lineage.apisUnder[tag].length <= MOST_RARE_USES) {
    // An API whose only tag is rare cannot be found by browsing at all, unless that tag has a parent.
    const stranded = apis.filter((api) => lineage.covering[api].length === 1).length;
    return [{ kind: "rare", tag, uses, gain: (lineage.above[tag].length ? 0.05 : 0.1) * uses + 0.4 * stranded }];
  }
  const share = uses / tagging.tags.length;
  const isBroad = share >= BROAD_SHARE || (share >= COMMON_SHARE && score < VAGUE_SCORE);
  if (!isBroad || uses < LEAST_USES_TO_BE_BROAD) return [];
  // An API that also has a narrower tag needs nothing more.
  const vague = apis.filter((api) => !tagging.tags[api].some((other) => lineage.above[other].includes(tag))).length;
  return [{ kind: "broad", tag, uses, score, gain: vague * Math.max(share, VAGUE_SCORE - score) }];
}
