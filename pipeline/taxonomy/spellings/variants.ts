import { groupBy, obtain, unique } from "../../collections.js";
import { singular } from "../../text/singular.js";
import { stem } from "../../text/stem.js";
import type { WordNet } from "../references/wordnet.js";
import { abbreviates, acronymsOf, baseForm, deletions, isAnagram, isOneSlipApart, root, soundOf } from "./forms.js";
import type { TagUse } from "./tag-use.js";

/** The spellings of a tag that differ only in case and punctuation. */
export interface Tag {
  index: number;
  key: string;
  words: string[];
  uses: number;
}

/** Two tags whose spelling suggests that they are one. */
export interface Variant {
  tag: Tag;
  other: Tag;
  reason: string;
  /** Log-odds before looking at how the two are used. */
  prior: number;
  /** `tag` is a short or broken form, which can stand for only one of the tags that it resembles. */
  standsFor?: boolean;
  /** Perhaps different words, which only a person may merge. */
  needsReview?: boolean;
}

export interface Knowledge {
  use: TagUse;
  wordNet?: WordNet;
}

const [CERTAIN, LIKELY, PROBABLE, PLAUSIBLE, EVEN, DOUBTFUL, UNLIKELY] = [4, 2, 1, 0.5, 0, -1, -3];
/** A key that more tags than this share tells nothing about any two of them. */
const LARGEST_BUCKET = 40;
const WELL_USED = 10;
const ALPHABETIC = /^[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]{4,60}$/u;

/** Every likely pair once, under the rule that makes the best case for it. */
export function findVariants(tags: Tag[], knowledge: Knowledge): Variant[] {
  const rules = [inflections, derivations, acronyms, typos, abbreviations, synonyms];
  const pairs = groupBy(
    rules.flatMap((rule) => rule(tags, knowledge)),
    ({ tag, other }) => Math.min(tag.index, other.index) * tags.length + Math.max(tag.index, other.index),
  );
  return [...pairs.values()].map((found) =>
    found.reduce((best, next) => (next.prior > best.prior && !next.needsReview ? next : best)),
  );
}

function inflections(tags: Tag[]): Variant[] {
  const keys = ({ key, words }: Tag): string[] => [baseForm(key), ...rewritten(key, words, baseForm)];
  const reason = "a plural or a regional spelling";
  return pairsSharing(tags, keys).map(([tag, other]) => ({ tag, other, reason, prior: CERTAIN }));
}

function derivations(tags: Tag[], { wordNet }: Knowledge): Variant[] {
  const keys = ({ key, words }: Tag): string[] => [root(key), root(baseForm(key)), ...rewritten(key, words, root)];
  return pairsSharing(tags, keys).map(([tag, other]) => {
    const reason = "a form of the same word";
    const [longer, shorter] = [tag.key, other.key].sort((a, b) => b.length - a.length);
    // "ads" is the plural of "ad", but "cms" is not that of "cm".
    if (longer === `${shorter}s` && shorter.length < 3) {
      return { tag, other, reason, prior: wordNet?.has(longer) === false ? LIKELY : PLAUSIBLE };
    }
    if (!wordNet) return { tag, other, reason, prior: PLAUSIBLE };
    // A form that has its own dictionary entry has often come to mean something of its own.
    const bothListed = [tag, other].every(({ words }) => sensesOf(words.at(-1) ?? "", wordNet).length > 0);
    // "Animals" and "animation" have one stem, but neither is built on the other.
    const [base, built] = [tag, other].map(({ key }) => singular(key)).sort((a, b) => a.length - b.length);
    const isBuiltOn = built.startsWith(base.replace(/(?:[ey]|ing|ion)$/, ""));
    return { tag, other, reason, prior: bothListed ? (isBuiltOn ? EVEN : DOUBTFUL) : PROBABLE };
  });
}

function acronyms(tags: Tag[], { use, wordNet }: Knowledge): Variant[] {
  const byKey = groupBy(tags, ({ key }) => key);
  return tags.flatMap((other) =>
    unique(acronymsOf(other.words))
      .flatMap((acronym) => [...(byKey.get(acronym) ?? []), ...(byKey.get(`${acronym}s`) ?? [])])
      .filter((tag) => tag !== other)
      .map((tag) => {
        const spelledOut = other.words.filter((word) => use.mentions(tag.index, word)).length > 1;
        const attested = spelledOut || use.mentions(other.index, tag.key) || shareSense(tag, other, wordNet);
        const exact = acronymsOf(other.words).includes(tag.key) && tag.key.length > 2;
        const prior = attested ? LIKELY : exact ? PLAUSIBLE : DOUBTFUL / 2;
        return { tag, other, reason: "an acronym", prior, standsFor: true };
      }),
  );
}

function typos(tags: Tag[], knowledge: Knowledge): Variant[] {
  const forms = ({ key }: Tag): string[] => unique([key, singular(key)]);
  const keys = (tag: Tag): string[] => [...forms(tag).flatMap(deletions), ...forms(tag).map(soundOf)];
  const alike = (one: string, two: string): boolean =>
    Math.max(one.length, two.length) > 4 && (isOneSlipApart(one, two) || soundOf(one) === soundOf(two));
  const spelt = tags.filter(({ key }) => ALPHABETIC.test(key));
  return pairsSharing(spelt, keys)
    .filter(([first, second]) => forms(first).some((one) => forms(second).some((two) => alike(one, two))))
    .flatMap((pair) => asTypo(pair, knowledge) ?? []);
}

/** Which of two look-alikes is the slip, and how likely; nothing if both are words. */
function asTypo(pair: [Tag, Tag], { use, wordNet }: Knowledge): Variant | undefined {
  const [first, second] = pair.map((tag, side) => {
    const own = tag.words.filter((word) => !pair[1 - side].words.map(singular).includes(singular(word)));
    // Descriptions have typos too, so beside a dictionary only the tag's own are asked.
    const witnesses = wordNet ? [tag] : pair;
    const written = own.every((word) => witnesses.some(({ index }) => use.mentions(index, word)));
    const listed = own.every((word) => isListed(word, wordNet));
    // A label of an imported ontology is spelt as its author meant.
    return { tag, own, written, listed, standing: tag.uses === 0 ? 3 : Number(written) + Number(listed) };
  });
  const firstIsRight = (first.standing - second.standing || first.tag.uses - second.tag.uses) > 0;
  const [right, slip] = firstIsRight ? [first, second] : [second, first];
  if (slip.written && (slip.listed || right.written)) return undefined;
  const variant = { tag: slip.tag, other: right.tag, reason: "a misspelling", standsFor: true };
  // Whoever puts both on one API means two things, unless it is one accident among many uses.
  if (use.sharedApis(slip.tag.index, right.tag.index) > slip.tag.uses / 5)
    return { ...variant, prior: DOUBTFUL, needsReview: true };
  if (slip.listed || slip.written) {
    const corrected = right.own.every((word) => use.mentions(slip.tag.index, word));
    return { ...variant, prior: corrected ? DOUBTFUL : UNLIKELY };
  }
  // With no dictionary for the language, only a well-used tag shows that its look-alike is no word.
  if (!right.listed) return { ...variant, prior: right.tag.uses >= WELL_USED ? PROBABLE : DOUBTFUL / 2 };
  // A changed letter makes another name ("vimeo", "video") more often than a dropped or swapped one does.
  const changed = slip.tag.key.length === right.tag.key.length && !isAnagram(slip.tag.key, right.tag.key);
  return { ...variant, prior: changed ? LIKELY : LIKELY + PROBABLE };
}

function abbreviations(tags: Tag[], { use, wordNet }: Knowledge): Variant[] {
  const phrases = tags.filter(({ key, words }) => words.join("") === key && !/[\d+#]/.test(key));
  const singularOf = (word: string): string =>
    /^[a-z]{2}s$/.test(word) && wordNet?.has(word) === false ? word.slice(0, 2) : singular(word);
  const singulars = new Map(phrases.map((tag) => [tag, tag.words.map(singularOf)]));
  const variants: Variant[] = [];
  const priorOf = (tag: Tag, short: string, long: string): number => {
    if (shareSense({ key: short }, { key: long }, wordNet)) return long.startsWith(short) ? PLAUSIBLE : LIKELY;
    const isWord = wordNet ? wordNet.has(short) && /[aeiouy]/.test(short) : use.mentions(tag.index, short);
    // APIs tagged "docs" mostly write "documents", but those tagged "car" do not write "career".
    const spellsOut = (): boolean => use.mentionShare(tag.index, long) > 0.2 + 2 * use.mentionShare(tag.index, short);
    if (!long.startsWith(short)) {
      if (!isWord && tag.words.includes(short) && isInitialsOfCompound(short, long, wordNet)) return PLAUSIBLE;
      const standsAlone = isWord || short.length < 3 || (use.mentions(tag.index, short) && !spellsOut());
      return standsAlone ? -Infinity : PLAUSIBLE;
    }
    // "javascript" is built on "java", which is no short form of it. "Education" is not built on "edu".
    const rest = long.slice(short.length);
    if (rest.length > 3 && isListed(rest, wordNet) && (isWord || !isListed(long, wordNet))) return -Infinity;
    if (isWord) return spellsOut() ? EVEN : UNLIKELY + PLAUSIBLE;
    return spellsOut() ? PROBABLE : PLAUSIBLE;
  };
  for (const bucket of groupBy(singulars, ([, words]) => words.map((word) => word[0]).join("")).values()) {
    for (const [tag, shorts] of bucket) {
      if (shorts.every((word) => word.length > 6)) continue;
      for (const [other, longs] of bucket) {
        if (other.key.length < tag.key.length + 2) continue;
        if (!shorts.every((short, at) => short === longs[at] || abbreviates(short, longs[at]))) continue;
        const priors = shorts.map((short, at) => (short === longs[at] ? LIKELY : priorOf(tag, short, longs[at])));
        // The other words of a phrase vouch for the short one; two letters alone could stand for anything.
        const prior = Math.min(...priors) + (shorts.length > 1 ? LIKELY : tag.key.length < 3 ? DOUBTFUL : 0);
        if (prior > -Infinity) variants.push({ tag, other, reason: "an abbreviation", prior, standsFor: true });
      }
    }
  }
  return variants;
}

/** "db" for "database". */
function isInitialsOfCompound(short: string, long: string, wordNet?: WordNet): boolean {
  const startsSecondWord = (letter: string, at: number): boolean =>
    letter === short[1] && [long.slice(0, at), long.slice(at)].every((part) => part.length > 3 && wordNet?.has(part));
  return short.length === 2 && [...long].some(startsSecondWord);
}

function synonyms(tags: Tag[], { wordNet }: Knowledge): Variant[] {
  return pairsSharing(tags, ({ key }) => sensesOf(key, wordNet).slice(0, 2)).map(([tag, other]) => ({
    tag,
    other,
    reason: "a synonym in WordNet",
    prior: DOUBTFUL,
    needsReview: true,
  }));
}

/** The key with each word rewritten, unless splitting into words lost part of it, as it does the dot of "2.0". */
function rewritten(key: string, words: string[], rewrite: (word: string) => string): string[] {
  return words.length > 1 && words.join("") === key ? [words.map(rewrite).join("")] : [];
}

function sensesOf(word: string, wordNet?: WordNet): string[] {
  return wordNet ? unique([word, singular(word)]).flatMap(wordNet.sensesOf) : [];
}

function shareSense(first: { key: string }, second: { key: string }, wordNet?: WordNet): boolean {
  return sensesOf(first.key, wordNet).some((sense) => sensesOf(second.key, wordNet).includes(sense));
}

function isListed(word: string, wordNet?: WordNet): boolean {
  // Porter's stem of "maping" is "mape", so only a well-formed "-ing" or "-ed" leads back to its verb.
  return [word, singular(word), ...(/(?:ing|ed)$/.test(word) ? [stem(word), `${stem(word)}e`] : [])].some((form) =>
    wordNet?.has(form),
  );
}

function pairsSharing(tags: Tag[], keysOf: (tag: Tag) => string[]): [Tag, Tag][] {
  const buckets = new Map<string, Tag[]>();
  return tags.flatMap((tag) => {
    const earlier = new Set<Tag>();
    for (const key of new Set(keysOf(tag))) {
      const bucket = obtain(buckets, key, () => []);
      if (bucket.length >= LARGEST_BUCKET) continue;
      for (const other of bucket) earlier.add(other);
      bucket.push(tag);
    }
    return [...earlier].map((other): [Tag, Tag] => [tag, other]);
  });
}
