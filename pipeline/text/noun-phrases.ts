import { singular } from "./singular.js";
import type { Word } from "./word-roles.js";

export interface Phrase {
  /** Modifiers, then the head noun. */
  words: Word[];
  /** The words since the phrase before, in lower case. Every adjective is "ADJ" and "species of" is "KIND". */
  before: string;
}

/** A sentence as noun phrases and the word sequences between them. */
export interface Sentence {
  start: number;
  end: number;
  phrases: Phrase[];
  /** The words after the last phrase. */
  tail: string;
}

const MAX_SENTENCE_WORDS = 150;
const MAX_ASIDE_WORDS = 30;
const KIND_NOUN =
  /^(?:(?:kind|type|sort|form|breed|style|example|member|group)s?|(?:sub)?species|genus|class(?:es)?|(?:variet|famil|categor)(?:y|ies))$/;
const LEADS_TO_MODIFIER = /^(?:the|a|an|of|as|other|and|or|,|including|like)$/;
const OPENS_EXAMPLES = /^(?:such|e\.g\.?|including|like|especially|for|mainly|mostly|particularly)$/;
const CONTINUES_CLAUSE = /^(?:is|are|was|were|and|or|,)$/;

/** The sentences of a tagged paragraph. */
export function sentencesOf(words: Word[]): Sentence[] {
  const sentences: Sentence[] = [];
  let first = 0;
  for (const [index, { text, start }] of words.entries()) {
    const ends = text === "." || text === "!" || text === "?";
    if (!ends && index < words.length - 1 && index - first < MAX_SENTENCE_WORDS) continue;
    const body = withoutAsides(words.slice(first, ends ? index : index + 1));
    sentences.push({ start: words[first].start, end: start + text.length, ...chunk(body) });
    first = index + 1;
  }
  return sentences;
}

/** Drops quotation marks, and brackets that interrupt a clause: "The lion (Panthera leo) is a cat". */
function withoutAsides(words: Word[]): Word[] {
  const kept: Word[] = [];
  for (let index = 0; index < words.length; index++) {
    const { text } = words[index];
    if (text === "(" && !OPENS_EXAMPLES.test(words[index + 1]?.lower ?? "")) {
      const length = words.slice(index, index + MAX_ASIDE_WORDS).findIndex((word) => word.text === ")");
      if (length > 0 && CONTINUES_CLAUSE.test(words[index + length + 1]?.lower ?? "")) {
        index += length;
        continue;
      }
    }
    if (text !== '"' && text !== "“" && text !== "”") kept.push(words[index]);
  }
  return kept;
}

function chunk(words: Word[]): Pick<Sentence, "phrases" | "tail"> {
  const phrases: Phrase[] = [];
  let between: string[] = [];
  for (let index = 0; index < words.length; ) {
    const end = phraseEnd(words, index);
    if (end === index) {
      const shown = shownBetween(words[index++]);
      if (shown && !(shown === "ADJ" && between.at(-1) === "ADJ")) between.push(shown);
    } else if (words[end]?.lower === "of" && KIND_NOUN.test(words[end - 1].lower)) {
      between.push("KIND");
      index = end + 1;
    } else {
      phrases.push({ words: words.slice(index, end), before: between.join(" ") });
      between = [];
      index = end;
    }
  }
  return { phrases, tail: between.join(" ") };
}

/** The index after the last noun of the phrase that starts at `start`, or `start` when none starts there. */
function phraseEnd(words: Word[], start: number): number {
  let end = start;
  for (let index = start; index < words.length; index++) {
    const { role } = words[index];
    if (end > start && isVerbAfterPlural(words[index - 1], words[index])) break;
    if (role === "noun") end = index + 1;
    else if (end > start || !isModifier(words, index)) break;
  }
  return end;
}

/** A plural seldom modifies a noun, so the "noun" after it is a verb: "methods support", "birches spread". */
function isVerbAfterPlural(previous: Word, { text, lower }: Word): boolean {
  return (
    text === lower &&
    !lower.endsWith("s") &&
    previous.lower.endsWith("s") &&
    singular(previous.lower) !== previous.lower
  );
}

function isModifier(words: Word[], index: number): boolean {
  const previous = words[index - 1];
  if (words[index].role !== "participle") return words[index].role === "adjective";
  return !previous || previous.role === "adjective" || LEADS_TO_MODIFIER.test(previous.lower);
}

function shownBetween({ role, lower }: Word): string {
  if (role === "adverb") return "";
  if (role === "adjective") return "ADJ";
  if (role === "number") return lower === "one" ? lower : "NUM";
  return lower === "an" ? "a" : lower;
}
