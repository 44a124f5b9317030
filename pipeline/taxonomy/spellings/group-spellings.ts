import { compareText, groupBy, obtain, tally, unique } from "../../collections.js";
import { lossyAsciiTag } from "../../text/ascii-tag.js";
import { labelKey } from "../../text/label-key.js";
import { labelWords } from "../../text/label-words.js";
import { type WordedApi, type WordVectors, wordVectors } from "../../text/word-profiles.js";
import type { WordNet } from "../references/wordnet.js";
import { nearAnyOf } from "./near-labels.js";
import { type FoldedTag, TagUse } from "./tag-use.js";
import type { Variant } from "./variant.js";
import { findVariants } from "./variants.js";

export interface SpellingOptions {
  /** The labels of each concept of an imported ontology. Those of two concepts never end in one group. */
  knownLabels?: string[][];
  /** Tells real words from typos, and knows synonyms. */
  wordNet?: WordNet;
  vectors?: WordVectors;
}

export interface LikelySynonym {
  /** The first spellings of two groups; `other` is the one to keep. */
  spelling: string;
  other: string;
  probability: number;
  reason: string;
  /** They are one concept already, on less than certainty: `spelling` joined `other`. */
  merged?: boolean;
}

export interface SpellingGroups {
  /** Each tag as typed is in one group, commonest spelling first, followed by the known labels that it matched. */
  groups: string[][];
  likelySynonyms: LikelySynonym[];
}

interface SpeltTag extends FoldedTag {
  /** Its place in `knownLabels`. */
  concept?: number;
}

type Judged = Variant & { odds: number };

/** Odds from which two tags are merged, and from which they are proposed; below the last, nothing may join them. */
const MERGE_ODDS = 3;
const PROPOSE_ODDS = 0.5;
const APART_ODDS = 0.2;
/** A merge on lower odds is put to a reviewer as well. */
const SURE_ODDS = 19;
/** Neighbouring subjects are used alike too, so use can say much against a merge but only so much for one. */
const MOST_EVIDENCE = 3;

/** Sorts tags into concepts. Spelling says which tags may be one, and the APIs that they are put on decide. */
export function groupSpellings(
  apis: readonly WordedApi[],
  { knownLabels = [], wordNet, vectors = wordVectors(apis) }: SpellingOptions = {},
): SpellingGroups {
  const counts = tally(apis.flatMap((api) => api.tags));
  const commonestFirst = (a: string, b: string): number =>
    (counts.get(b) ?? 0) - (counts.get(a) ?? 0) || compareText(a, b);
  const isNear = knownLabels.length > 0 ? nearAnyOf(counts.keys(), wordNet) : Boolean;
  const tags = foldCaseAndPunctuation(
    unique([...counts.keys(), ...knownLabels.flat().filter(isNear)]).sort(commonestFirst),
    counts,
    knownLabels,
  );
  const use = new TagUse(apis, tags, vectors);
  const judged = findVariants(tags, { use, wordNet })
    .filter(({ tag, other }) => tags[tag.index].concept === undefined || tags[other.index].concept === undefined)
    .map((variant) => {
      const evidence = Math.min(MOST_EVIDENCE, use.sameUseEvidence(variant.tag, variant.other));
      return { ...variant, odds: Math.exp(variant.prior + evidence) };
    })
    .sort((a, b) => b.odds - a.odds);

  const partition = new TagGroups(tags, judged);
  const merges = judged.filter((variant) => !variant.standsFor && partition.mergeIfSure(variant));
  const shortForms = againstRivals(
    judged.filter((variant) => variant.standsFor),
    partition,
  );
  merges.push(...shortForms.filter((variant) => partition.mergeIfSure(variant)));

  const spellingsOf = new Map<SpeltTag[], string[]>();
  for (const tag of tags.filter(({ uses }) => uses > 0)) {
    const group = partition.groupOf(tag);
    obtain(spellingsOf, group, () => group.flatMap(({ spellings }) => spellings).sort(commonestFirst));
  }
  const nameOf = (tag: FoldedTag): string =>
    spellingsOf.get(partition.groupOf(tag))?.[0] ?? tags[tag.index].spellings[0];
  const proposals = [...judged.filter((variant) => !variant.standsFor), ...shortForms]
    .filter((variant) => variant.odds >= PROPOSE_ODDS && partition.canMerge(variant))
    .sort((a, b) => b.odds - a.odds)
    .map(({ tag, other, odds, reason }) => {
      const known = [tag, other].find((side) => partition.conceptOf(side) !== undefined);
      const kept = known ?? (tag.uses > other.uses ? tag : other);
      return {
        spelling: nameOf(kept === tag ? other : tag),
        other: nameOf(kept),
        probability: odds / (1 + odds),
        reason,
      };
    });
  const byPair = groupBy(proposals, ({ spelling, other }) => JSON.stringify([spelling, other].sort()));
  const doubtful = merges
    .filter(({ odds }) => odds < SURE_ODDS)
    .map(({ tag, other, odds, reason }) => {
      const isKept = ({ spellings }: FoldedTag): boolean => spellings.includes(nameOf(tag));
      const joined = isKept(tag) || (!isKept(other) && other.uses < tag.uses) ? other : tag;
      return {
        spelling: joined.spellings[0],
        other: nameOf(tag),
        probability: odds / (1 + odds),
        reason,
        merged: true,
      };
    });
  const likelySynonyms = [...[...byPair.values()].map(([best]) => best), ...doubtful];
  return { groups: [...spellingsOf.values()], likelySynonyms };
}

function foldCaseAndPunctuation(spellings: string[], counts: Map<string, number>, knownLabels: string[][]): SpeltTag[] {
  const conceptOf = new Map<string, number>();
  knownLabels.forEach((labels, concept) => {
    for (const label of labels) obtain(conceptOf, label, () => concept);
  });
  const tags: SpeltTag[] = [];
  // A Backstage file can write "Café" and "Web 2.0" only as "cafe" and "web-2-0".
  const fullForms = groupBy(spellings, lossyAsciiTag);
  const keyOf = (spelling: string): string => {
    const keys = unique(fullForms.get(spelling)?.map(labelKey) ?? []);
    return keys.length === 1 ? keys[0] : labelKey(spelling);
  };
  for (const [key, alike] of groupBy(spellings, keyOf)) {
    // An ontology may tell "Polish" from "polish". A third spelling goes with the commoner.
    const usual = alike.map((spelling) => conceptOf.get(spelling)).find((concept) => concept !== undefined);
    for (const [concept, own] of groupBy(alike, (spelling) => conceptOf.get(spelling) ?? usual)) {
      const words = own.map(labelWords).reduce((best, next) => (best.length === 1 && next.length > 1 ? next : best));
      const uses = own.reduce((total, spelling) => total + (counts.get(spelling) ?? 0), 0);
      // The letters of "U.S.A." are no words.
      const spelledOut = words.every((word) => word.length === 1);
      tags.push({ index: tags.length, key, words: spelledOut ? [key] : words, uses, spellings: own, concept });
    }
  }
  return tags;
}

/** A short form that fits two tags, as "auth" does, is less sure of each. A far rarer tag is a weak rival. */
function againstRivals(variants: Judged[], partition: TagGroups): Judged[] {
  return [...groupBy(variants, ({ tag }) => partition.groupOf(tag)).values()].flatMap((readings) => {
    const rivals = [...groupBy(readings, ({ other }) => partition.groupOf(other)).values()].map(([best]) => best);
    return rivals.map((variant) => {
      const threat = ({ odds, other }: Judged): number =>
        odds * Math.min(1, (other.uses + 1) / (variant.other.uses + 1));
      const against = rivals.reduce((sum, rival) => sum + (rival === variant ? 0 : threat(rival)), 1);
      return { ...variant, odds: variant.odds / against };
    });
  });
}

/** Groups of tags, which never join two known concepts, nor two tags whose use showed them to differ. */
class TagGroups {
  private readonly groups: SpeltTag[][];
  private readonly apart = new Map<number, FoldedTag[]>();

  constructor(tags: SpeltTag[], judged: Judged[]) {
    const byConcept = groupBy(tags, ({ concept, index }) => concept ?? -1 - index);
    this.groups = tags.map(({ concept, index }) => byConcept.get(concept ?? -1 - index) as SpeltTag[]);
    for (const { tag, other, odds, standsFor, needsReview } of judged) {
      if (odds >= APART_ODDS || standsFor || needsReview) continue;
      obtain(this.apart, tag.index, () => []).push(other);
      obtain(this.apart, other.index, () => []).push(tag);
    }
  }

  groupOf(tag: FoldedTag): SpeltTag[] {
    return this.groups[tag.index];
  }

  conceptOf(tag: FoldedTag): number | undefined {
    return this.groupOf(tag).find(({ concept }) => concept !== undefined)?.concept;
  }

  canMerge({ tag, other }: Variant): boolean {
    const target = this.groupOf(other);
    if (this.groupOf(tag) === target || [tag, other].every((side) => this.conceptOf(side) !== undefined)) return false;
    return !this.groupOf(tag).some(({ index }) =>
      this.apart.get(index)?.some((rival) => target.includes(rival as SpeltTag)),
    );
  }

  mergeIfSure(variant: Judged): boolean {
    if (variant.odds < MERGE_ODDS || variant.needsReview || !this.canMerge(variant)) return false;
    const target = this.groupOf(variant.other);
    for (const member of this.groupOf(variant.tag)) {
      target.push(member);
      this.groups[member.index] = target;
    }
    return true;
  }
}
