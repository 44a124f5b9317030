import { unique } from "../../collections.js";
import { rowOf } from "../../maths/sparse.js";
import { LabelMatrices, MOST_TELLING_TAGS } from "../../taxonomy/label-matrices.js";
import { LabelMatcher } from "../../text/label-matcher.js";
import { wordsOf } from "../../text/numbered-texts.js";
import type { WordVectors } from "../../text/word-profiles.js";
import { signal } from "../pair-table.js";
import type { NumberedConcepts, SignalFamily } from "./numbered-concepts.js";

/** A tag that is also a common word is named by much of a catalogue. This many of those APIs tell the shares well. */
const SAMPLED_APIS = 300;
const [OFFERED_BY_TEXTS, OFFERED_IF_RARE, OFFERED_BY_TAGS] = [6, 2, 4];
const TIE_BREAK = 1e-9;

/**
 * Which tags go together, and which of two is the wider. An API is about a concept when it has the tag or names it,
 * so that these work where people give an API one tag, and not its broader ones too.
 */
export function coOccurrenceSignals(
  { all, tagged, count }: NumberedConcepts,
  { names, descriptions }: WordVectors,
): SignalFamily {
  const { uses, apiCount } = tagged;
  const matcher = new LabelMatcher(all.map(({ labels, apis }) => (apis.length > 0 ? labels : [])));
  const named = Array.from({ length: apiCount }, (_, api) =>
    matcher.conceptsIn(wordsOf(names, api).concat(wordsOf(descriptions, api))),
  );
  const selfNamed = uses.map(() => 0);
  const either = named.map((concepts, api) => {
    const tags = rowOf(tagged.labelsOf, api).columns;
    const isNamed = new Set(concepts);
    for (const tag of tags) selfNamed[tag] += Number(isNamed.has(tag));
    return tags.length > MOST_TELLING_TAGS ? concepts : unique([...concepts, ...tags]);
  });
  const [naming, about] = [new LabelMatrices(named, count), new LabelMatrices(either, count)];
  const tellingTags = named
    .map((_, api) => rowOf(tagged.labelsOf, api).columns)
    .map((tags) => (tags.length > MOST_TELLING_TAGS ? [] : tags));
  const togetherWith = tagged.coOccurrences(new LabelMatrices(tellingTags, count), SAMPLED_APIS);
  const namedUnder = naming.coOccurrences(tagged, SAMPLED_APIS);
  const aboutWith = tagged.coOccurrences(about, SAMPLED_APIS);

  const usual = selfNamed.reduce((sum, times) => sum + times, 0) / (tagged.labelsOf.columns.length || 1);
  // A tag's few uses say little of how literal it is, so it starts from what is usual, which counts as 0.
  const literal = uses.map((times, tag) => Math.sqrt((selfNamed[tag] + 2 * usual) / (times + 2)) - Math.sqrt(usual));
  const major = sharesUpTo(uses);
  const lift = (both: number, one: number, other: number): number =>
    Math.log((both + 1) / ((one * other) / apiCount + 1));
  /** How far a share exceeds the one that chance gives, from 0 to 1. A small whole counts for less. */
  const excess = (part: number, whole: number, chance: number): number =>
    Math.sqrt(Math.max(0, part / (whole + 2) - chance / apiCount));

  let child = 0;
  let [together, underParent, own]: Float64Array[] = [];
  const used = (name: string, meaning: string, value: (parent: number) => number) =>
    signal(name, meaning, (parent: number) => (uses[child] > 0 && uses[parent] > 0 ? value(parent) : 0));
  return {
    signals: [
      used(
        "nearly-always",
        "nearly all APIs with the child's tag have the parent's",
        (parent) => excess(together[parent], uses[child] + 2, uses[parent]) ** 4,
      ),
      used("parent-far-commoner", "the parent is so much commoner that it meets every tag", (parent) =>
        Math.max(0, Math.log((uses[parent] + 2) / (4 * (uses[child] + 2)))),
      ),
      used("parent-major", "the parent is one of the catalogue's main tags", (parent) => major[parent]),
      used("child-widespread", "much of the catalogue is about the child", () =>
        Math.sqrt(about.uses[child] / (apiCount + 100)),
      ),
      used("subsumption", "APIs with the child's tag are also about the parent", (parent) =>
        excess(own[parent], uses[child], about.uses[parent]),
      ),
      used("named-under-parent", "the parent's APIs name the child more often than others do", (parent) =>
        lift(underParent[parent], naming.uses[child], uses[parent]),
      ),
      used("child-major", "the child is one of the catalogue's main tags", () => major[child]),
      used("child-literal", "the child's APIs use its name, as those of a specific tag do", () => literal[child]),
      used(
        "parent-literal",
        "the parent's APIs use its name, as those of a specific tag do",
        (parent) => literal[parent],
      ),
    ],
    focus(concept, offer) {
      child = concept;
      if (uses[child] === 0) return;
      const [ofTags, ofTexts] = [togetherWith(child), aboutWith(child)];
      [together, own, underParent] = [ofTags.values, ofTexts.values, namedUnder(child).values];
      const mayBeWider = (parent: number): boolean => parent !== child && uses[parent] > Math.max(1, uses[child] / 2);
      const isAboveChance = (parent: number): boolean =>
        own[parent] * apiCount > 1.3 * uses[child] * about.uses[parent];
      // Most tags are on one API, and so meet all others equally often. Then the commoner come first.
      for (const counts of [ofTags, ofTexts])
        for (const other of counts.touched) counts.values[other] += uses[other] * TIE_BREAK;
      const isRare = uses[child] < 3;
      ofTexts
        .top(
          isRare ? OFFERED_IF_RARE : OFFERED_BY_TEXTS,
          (parent) => mayBeWider(parent) && isAboveChance(parent) && !(isRare && together[parent]),
        )
        .forEach(offer);
      ofTags.top(OFFERED_BY_TAGS, mayBeWider).forEach(offer);
    },
  };
}

/** For each count, the share of the total that the smaller ones make up, with half of the equal ones. */
function sharesUpTo(counts: number[]): number[] {
  const [before, after] = [new Map<number, number>(), new Map<number, number>()];
  let total = 0;
  for (const count of counts.toSorted((a, b) => a - b)) {
    if (!before.has(count)) before.set(count, total);
    total += count;
    after.set(count, total);
  }
  return counts.map((count) => ((before.get(count) as number) + (after.get(count) as number)) / (2 * total));
}
