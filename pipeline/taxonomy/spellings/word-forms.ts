import { singular } from "../../text/singular.js";
import { tokenize } from "../../text/tokens.js";
import type { WordNet } from "../references/wordnet.js";
import { baseForm, root } from "./forms.js";
import type { FoldedTag } from "./tag-use.js";
import {
  CERTAIN,
  DOUBTFUL,
  EVEN,
  LIKELY,
  PLAUSIBLE,
  PROBABLE,
  pairsSharing,
  type SpellingKnowledge,
  sensesOf,
  UNLIKELY,
  type Variant,
} from "./variant.js";

const MOST_AMBIGUITY = 1.3;

export function inflections(tags: FoldedTag[], knowledge: SpellingKnowledge): Variant[] {
  const keys = (tag: FoldedTag): string[] => [baseForm(tag.key), ...rewritten(tag, baseForm)];
  const reason = "a plural or a regional spelling";
  return pairsSharing(tags, keys).map(([tag, other]) => ({
    tag,
    other,
    reason,
    prior: oddsOfInflection(tag, other, knowledge),
  }));
}

function oddsOfInflection(tag: FoldedTag, other: FoldedTag, knowledge: SpellingKnowledge): number {
  const { use, wordNet } = knowledge;
  if (endsInCapitalS(tag, other, knowledge)) return UNLIKELY;
  // "Open APIs" differs twice from "OpenAPI".
  const [mine, theirs] = [tag, other].map(({ spellings }) => spellings.map((spelling) => tokenize(spelling).length));
  if (!mine.some((count) => theirs.includes(count))) return LIKELY;
  const doubt = ambiguity(tag, other, wordNet);
  // Writers on "securities" keep to the plural, and writers on "security" to the singular.
  const keepsItsForm = (one: FoldedTag, two: FoldedTag): boolean =>
    use.writes(one, one.key) && !use.writes(one, two.key);
  return CERTAIN - doubt * (doubt > 0 && keepsItsForm(tag, other) && keepsItsForm(other, tag) ? 2 : 1);
}

/** "HTTPS" is no plural of "HTTP", as "SDKs" is of "SDK". */
function endsInCapitalS(tag: FoldedTag, other: FoldedTag, { use }: SpellingKnowledge): boolean {
  const addsOne = (one: FoldedTag, two: FoldedTag): boolean =>
    one.words.some(
      (word) => word.endsWith("s") && two.words.includes(word.slice(0, -1)) && use.isInitialism(one, word),
    );
  return addsOne(tag, other) || addsOne(other, tag);
}

/** The more senses a word has, the likelier two of its forms mean two of them. A phrase's other words pin it down. */
function ambiguity(tag: FoldedTag, other: FoldedTag, wordNet?: WordNet): number {
  if (tag.words.length > 1 || other.words.length > 1) return 0;
  const senses = Math.max(1, ...[tag, other].map(({ key }) => sensesOf(key, wordNet).length));
  return Math.min(MOST_AMBIGUITY, Math.log2(senses) / 2);
}

export function derivations(tags: FoldedTag[], knowledge: SpellingKnowledge): Variant[] {
  // The stem of a phrase written as one word would lose whole words: "exchangerates" gives "exchang".
  const keys = (tag: FoldedTag): string[] =>
    tag.words.length > 1 ? rewritten(tag, root) : [root(tag.key), root(baseForm(tag.key))];
  const reason = "a form of the same word";
  return pairsSharing(tags, keys).map(([tag, other]) => ({
    tag,
    other,
    reason,
    prior: oddsOfDerivation(tag, other, knowledge),
  }));
}

function oddsOfDerivation(tag: FoldedTag, other: FoldedTag, knowledge: SpellingKnowledge): number {
  const { wordNet } = knowledge;
  if (endsInCapitalS(tag, other, knowledge)) return UNLIKELY;
  const [longer, shorter] = [tag.key, other.key].sort((a, b) => b.length - a.length);
  // "ads" is the plural of "ad", but "cms" is not that of "cm".
  if (longer === `${shorter}s` && shorter.length < 3) return wordNet?.has(longer) === false ? LIKELY : PLAUSIBLE;
  if (!wordNet) return PLAUSIBLE;
  // "Animals" and "animation" have one stem, but neither is built on the other.
  const [base, built] = [tag, other].map(({ key }) => singular(key)).sort((a, b) => a.length - b.length);
  // In a phrase the tool names its job: "load balancer", "load balancing".
  const isBuiltOn = built.startsWith(
    base.replace(tag.words.length > 1 ? /(?:[ey]|er|ing|ion)$/ : /(?:[ey]|ing|ion)$/, ""),
  );
  // A form that has its own dictionary entry has often come to mean something of its own.
  const gerund = [tag, other].flatMap(({ words }) => words.slice(-1)).find((word) => word.endsWith("ing"));
  const isMereGerund = gerund && !base.endsWith("y") && sensesOf(gerund, wordNet).length === 0;
  return (isBuiltOn ? (isMereGerund ? PROBABLE : EVEN) : DOUBTFUL) - ambiguity(tag, other, wordNet) / 2;
}

/** The key with each word rewritten, unless splitting into words lost part of it, as it does the dot of "2.0". */
function rewritten({ key, words }: FoldedTag, rewrite: (word: string) => string): string[] {
  return words.length > 1 && words.join("") === key ? [words.map(rewrite).join("")] : [];
}
