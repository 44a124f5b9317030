import { groupBy } from "../../collections.js";
import { abbreviations, acronyms } from "./short-forms.js";
import type { FoldedTag } from "./tag-use.js";
import { typos } from "./typos.js";
import { DOUBTFUL, pairsSharing, type SpellingKnowledge, sensesOf, type Variant } from "./variant.js";
import { derivations, inflections } from "./word-forms.js";

/** Every likely pair once, under the rule that makes the best case for it. */
export function findVariants(tags: FoldedTag[], knowledge: SpellingKnowledge): Variant[] {
  const rules = [inflections, derivations, acronyms, typos, abbreviations, synonyms];
  const pairs = groupBy(
    rules.flatMap((rule) => rule(tags, knowledge)),
    ({ tag, other }) => Math.min(tag.index, other.index) * tags.length + Math.max(tag.index, other.index),
  );
  return [...pairs.values()].map((found) =>
    found.reduce((best, next) => (next.prior > best.prior && !next.needsReview ? next : best)),
  );
}

function synonyms(tags: FoldedTag[], { use, wordNet }: SpellingKnowledge): Variant[] {
  return pairsSharing(tags, ({ key }) => sensesOf(key, wordNet).slice(0, 2)).map(([tag, other]) => {
    // People who fear that a reader will look under the other word give both.
    const paired = use.sharedApis(tag, other) / (Math.min(tag.uses, other.uses) + 1);
    return { tag, other, reason: "a synonym in WordNet", prior: DOUBTFUL + 2 * paired, needsReview: true };
  });
}
