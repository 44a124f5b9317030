import { Accumulator } from "../maths/accumulator.js";
import { RowWriter, rowOf, type SparseRows, transpose, valueAt } from "../maths/sparse.js";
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
const WRONG_SHARE = 0.04;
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

interface ByTag {
  apisOf: number[][];
  /** Tag by API. */
  scores: SparseRows;
  /** Its mean score on its own APIs. */
  typical: number[];
}

/** What looks amiss in a catalogue's tags, the largest gain first. */
export function auditTags(input: AuditInput): TagFinding[] {
  const apisOf = apisByTag(input.tagging.tags, input.tagging.labels.length);
  const writer = new RowWriter();
  for (const ofApi of input.scores) {
    for (const { tag, score } of ofApi) writer.add(tag, score);
    writer.endRow();
  }
  const scores = transpose(writer.finish(), apisOf.length);
  const typical = apisOf.map((apis, tag) => totalScore(scores, apis, tag) / Math.max(1, apis.length));
  return [
    ...input.scores.flatMap((_, api) => apiFindings(input, api, apisOf, typical)),
    ...synonyms(input, { apisOf, scores, typical }),
    ...apisOf.flatMap((apis, tag) => useFindings(input, tag, apis, typical[tag])),
  ].sort((a, b) => b.gain - a.gain);
}

function totalScore(byTag: SparseRows, apis: number[], tag: number): number {
  return apis.reduce((total, api) => total + valueAt(byTag, tag, api), 0);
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
function synonyms(input: AuditInput, byTag: ByTag): TagFinding[] {
  const { apisOf } = byTag;
  const sums = new Accumulator(apisOf.length);
  return apisOf.flatMap((apis, tag) => {
    if (apis.length < LEAST_USES_TO_JUDGE) return [];
    sums.clear();
    for (const api of apis) for (const scored of input.scores[api]) sums.add(scored.tag, scored.score);
    const findings = sums.top(RIVALS).flatMap((into): TagFinding[] => {
      const isCommoner = (apisOf[into].length - apis.length || tag - into) > 0;
      if (!isCommoner || input.lineage.areRelated(tag, into) || input.areDistinct(tag, into)) return [];
      const score = confusion(input.tagging, byTag, tag, into);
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
function confusion({ tags }: Tagging, { apisOf, scores, typical }: ByTag, tag: number, other: number): number {
  const both = apisOf[tag].filter((api) => tags[api].includes(other));
  const alone = apisOf[tag].filter((api) => !tags[api].includes(other));
  if (alone.length < LEAST_APART) return both.length / (apisOf[other].length + alone.length);
  const [own, crossed] = [tag, other].map((one) => totalScore(scores, alone, one) / alone.length);
  if (own + crossed < LEAST_JOINT_SCORE) return 0;
  // A common tag is the rival of many, so its own APIs are not gone through.
  const { columns, values } = rowOf(scores, tag);
  const onOthers = columns.reduce((total, api, at) => (tags[api].includes(other) ? total + values[at] : total), 0);
  const otherAlone = apisOf[other].length - both.length;
  const otherOwn = (typical[other] * apisOf[other].length - totalScore(scores, both, other)) / otherAlone;
  const otherCrossed = (onOthers - totalScore(scores, both, tag)) / otherAlone;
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
