import { singular } from "../../text/singular.js";
import { deletionHashes, isAnagram, isOneSlipApart, soundOf } from "./forms.js";
import type { FoldedTag } from "./tag-use.js";
import {
  DOUBTFUL,
  isListed,
  LIKELY,
  PROBABLE,
  pairsSharing,
  type SpellingKnowledge,
  UNLIKELY,
  type Variant,
} from "./variant.js";

const WELL_USED = 10;
const ALPHABETIC = /^[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]{4,60}$/u;

export function typos(tags: FoldedTag[], knowledge: SpellingKnowledge): Variant[] {
  const forms = ({ key }: FoldedTag): string[] => (singular(key) === key ? [key] : [key, singular(key)]);
  const keys = (tag: FoldedTag): (string | number)[] =>
    forms(tag).reduce<(string | number)[]>((all, form) => all.concat(deletionHashes(form), soundOf(form)), []);
  const alike = (one: string, two: string): boolean =>
    Math.max(one.length, two.length) > 4 && (isOneSlipApart(one, two) || soundOf(one) === soundOf(two));
  const spelt = tags.filter(({ key }) => ALPHABETIC.test(key));
  return pairsSharing(spelt, keys)
    .filter(([first, second]) => forms(first).some((one) => forms(second).some((two) => alike(one, two))))
    .flatMap((pair) => asTypo(pair, knowledge) ?? []);
}

/** Which of two look-alikes is the slip, and how likely; nothing if both are words. */
function asTypo(pair: [FoldedTag, FoldedTag], { use, wordNet }: SpellingKnowledge): Variant | undefined {
  const [first, second] = pair.map((tag, side) => {
    const own = tag.words.filter((word) => !pair[1 - side].words.map(singular).includes(singular(word)));
    // Descriptions have typos too, so beside a dictionary only the tag's own are asked.
    const witnesses = wordNet ? [tag] : pair;
    const written = own.every((word) => witnesses.some((witness) => use.mentions(witness, word)));
    const listed = own.every((word) => isListed(word, wordNet));
    // A label of an imported ontology is spelt as its author meant.
    return { tag, own, written, listed, standing: tag.uses === 0 ? 3 : Number(written) + Number(listed) };
  });
  const firstIsRight = (first.standing - second.standing || first.tag.uses - second.tag.uses) > 0;
  const [right, slip] = firstIsRight ? [first, second] : [second, first];
  if (slip.written && (slip.listed || right.written)) return undefined;
  // "SCORM" is an acronym, and no slip for "Storm".
  if (slip.own.some((word) => use.isInitialism(slip.tag, word) || use.isInitialism(slip.tag, singular(word))))
    return undefined;
  const variant = { tag: slip.tag, other: right.tag, reason: "a misspelling", standsFor: true };
  // Whoever puts both on one API means two things, unless it is one accident among many uses.
  if (use.sharedApis(slip.tag, right.tag) > slip.tag.uses / 5)
    return { ...variant, prior: DOUBTFUL, needsReview: true };
  if (slip.listed || slip.written) {
    const corrected = right.own.every((word) => use.mentions(slip.tag, word));
    return { ...variant, prior: corrected ? DOUBTFUL / 2 : UNLIKELY };
  }
  // With no dictionary for the language, only a well-used tag shows that its look-alike is no word.
  if (!right.listed) return { ...variant, prior: right.tag.uses >= WELL_USED ? PROBABLE : DOUBTFUL / 2 };
  // A changed letter makes another name ("vimeo", "video") more often than a dropped or swapped one does.
  const changed = slip.tag.key.length === right.tag.key.length && !isAnagram(slip.tag.key, right.tag.key);
  return { ...variant, prior: changed ? LIKELY : LIKELY + PROBABLE };
}
