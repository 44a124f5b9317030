import { Accumulator, rowOf, type SparseRows, transpose } from "../sparse.js";
import type { Lineage } from "./lineage.js";
import { apisByTag, type Tagging } from "./model/tagging.js";
import type { ScoredTag } from "./suggester.js";

/** `gain` is in one unit for every kind: the number of taggings that a fix can be expected to put right. */
export type TagFinding = { tag: number; gain: number } & (
  | { kind: "wrong"; api: number; score: number; typical: number }
  | { kind: "missing"; api: number; score: number }
  | { kind: "synonyms"; into: number; score: number }
  | { kind: "rare"; uses: number; into?: number }
  | { kind: "broad"; uses: number; score: number }
);

export interface AuditInput {
  tagging: Tagging;
  lineage: Lineage;
  /** Word by tag: each tag's centroid. */
  profiles: SparseRows;
  /** By API: held-out scores for its own tags and their rivals. */
  scores: ScoredTag[][];
  /** Whether a person has confirmed that the API has the tag. */
  isConfirmed(api: number, tag: number): boolean;
  /** Whether a person has said that the two tags differ. */
  areDistinct(tag: number, other: number): boolean;
}

const LIKELY = 0.5;
/** A tag looks wrong on an API where it scores under this share of what it scores on its other APIs. */
const WRONG_SHARE = 0.05;
/** Under this many uses, a tag's scores say too little. */
const LEAST_USES_TO_JUDGE = 5;
const MOST_RARE_USES = 2;
const BROAD_SHARE = 0.3;
/** A tag on this share of the APIs is a catch-all when its own APIs' texts give it a mean score under `VAGUE_SCORE`. */
const COMMON_SHARE = 0.02;
const VAGUE_SCORE = 0.2;
const LEAST_USES_TO_BE_BROAD = 10;
const SYNONYM_COSINE = 0.6;
const RIVALS = 3;

/** What looks amiss in a catalogue's tags, the largest gain first. */
export function auditTags(input: AuditInput): TagFinding[] {
  const apisOf = apisByTag(input.tagging.tags, input.tagging.labels.length);
  const typical = apisOf.map((apis, tag) => meanScore(input.scores, apis, tag));
  return [
    ...input.scores.flatMap((_, api) => apiFindings(input, api, apisOf, typical)),
    ...synonyms(input, apisOf, typical),
    ...apisOf.flatMap((apis, tag) => useFindings(input, tag, apis, typical[tag])),
  ].sort((a, b) => b.gain - a.gain);
}

function meanScore(scores: ScoredTag[][], apis: number[], tag: number): number {
  const total = apis.reduce((sum, api) => sum + (scores[api].find((scored) => scored.tag === tag)?.score ?? 0), 0);
  return total / Math.max(1, apis.length);
}

function apiFindings(input: AuditInput, api: number, apisOf: number[][], typical: number[]): TagFinding[] {
  const { tagging, lineage, scores, isConfirmed } = input;
  return scores[api].flatMap(({ tag, score }): TagFinding[] => {
    if (!tagging.tags[api].includes(tag)) {
      const isSettled = lineage.covering[api].includes(tag) || tagging.rejected[api].includes(tag);
      return score >= LIKELY && !isSettled ? [{ kind: "missing", api, tag, score, gain: score }] : [];
    }
    if (apisOf[tag].length < LEAST_USES_TO_JUDGE || score >= WRONG_SHARE * typical[tag]) return [];
    // A tag that texts seldom reveal, such as a country, may well be right where the text is silent.
    const gain = typical[tag] * (1 - score / (WRONG_SHARE * typical[tag]));
    const isBorneOut = scores[api].some((other) => other.score >= LIKELY && lineage.areRelated(tag, other.tag));
    return isConfirmed(api, tag) || isBorneOut ? [] : [{ kind: "wrong", api, tag, score, typical: typical[tag], gain }];
  });
}

/** Pairs of tags whose APIs are described alike, where the commoner fits the rarer's APIs as well as the rarer does. */
function synonyms(
  { profiles, lineage, scores, areDistinct }: AuditInput,
  apisOf: number[][],
  typical: number[],
): TagFinding[] {
  const byTag = transpose(profiles, apisOf.length);
  const cosines = new Accumulator(apisOf.length);
  return apisOf.flatMap((apis, tag): TagFinding[] => {
    if (apis.length <= MOST_RARE_USES) return [];
    cosines.clear();
    cosines.addProduct(rowOf(byTag, tag), profiles);
    const isCommoner = (other: number) => (apisOf[other].length - apis.length || tag - other) > 0;
    const into = cosines
      .top(RIVALS, isCommoner)
      .find(
        (other) =>
          cosines.values[other] >= SYNONYM_COSINE &&
          !lineage.areRelated(tag, other) &&
          !areDistinct(tag, other) &&
          meanScore(scores, apis, other) >= typical[tag] / 2,
      );
    if (into === undefined) return [];
    const score = Math.min(1, cosines.values[into]);
    const apart = apis.filter((api) => !lineage.tagsByApi[api].includes(into)).length;
    const belief = (score - SYNONYM_COSINE) / (1 - SYNONYM_COSINE);
    return [{ kind: "synonyms", tag, into, score, gain: belief * Math.max(1, apart) }];
  });
}

function useFindings(
  { tagging, lineage, scores }: AuditInput,
  tag: number,
  apis: number[],
  score: number,
): TagFinding[] {
  const uses = apis.length;
  // A tag with others below it is meant to be wide, and is not rare while they are in use.
  if (uses === 0 || lineage.apisUnder[tag].length > uses) return [];
  if (uses <= MOST_RARE_USES) {
    const rival = scores[apis[0]].find((other) => other.tag !== tag && other.score >= LIKELY)?.tag;
    const into = lineage.above[tag][0] ?? rival;
    const stranded = apis.filter((api) => tagging.tags[api].length === 1).length;
    return [{ kind: "rare", tag, uses, into, gain: 0.1 * uses + 0.4 * stranded }];
  }
  const share = uses / scores.length;
  const isBroad = share >= BROAD_SHARE || (share >= COMMON_SHARE && score < VAGUE_SCORE);
  if (!isBroad || uses < LEAST_USES_TO_BE_BROAD) return [];
  return [{ kind: "broad", tag, uses, score, gain: uses * Math.max(share, VAGUE_SCORE - score) }];
}
