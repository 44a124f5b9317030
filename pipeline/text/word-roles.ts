import { isStopWord } from "./stop-words.js";

/** What a word can be in a noun phrase. A participle ("sailing", "fried") is a modifier only in some places. */
export const ROLES = ["noun", "adjective", "participle", "number", "adverb", "other"] as const;
export type Role = (typeof ROLES)[number];

export interface Word {
  text: string;
  lower: string;
  /** Offset in the paragraph. */
  start: number;
  role: Role;
}

/** Splits a paragraph into words and punctuation marks. */
export type Tagger = (paragraph: string) => Word[];

/** Words that introduce examples or names, and so are never part of a term. */
const CUE =
  /^(?:includ(?:e|es|ed|ing)|especially|particularly|notably|mainly|mostly|namely|called|named|known|using|various|certain|numerous|different|similar|related|e\.g\.?|i\.e\.?|etc\.?)$/;
const PLAIN_TOKEN = /[ei]\.[ge]\.|[\p{L}\p{N}][\p{L}\p{M}\p{N}+#]*(?:[-.'’][\p{L}\p{N}]+)*|\S/gu;
const HAS_LETTER = /\p{L}/u;
const ADDRESS = /[/:@<>]|^www\./;
/** No word is this long, and the tagger's time on an unbroken run grows faster than its length. */
const OVERLONG_RUN = /(?<!\S)\S{60,}/g;

/** The text that the tagger reads. Offsets are as in the paragraph. */
export const withoutOverlongRuns = (paragraph: string): string =>
  paragraph.replace(OVERLONG_RUN, (run) => ";".padEnd(run.length));

function canBeInTerm(lower: string): boolean {
  return !isStopWord(lower) && !CUE.test(lower) && HAS_LETTER.test(lower) && !ADDRESS.test(lower);
}

/** Takes every content word for a noun. That is enough to find known labels, and there is no model to load. */
export const plainTagger: Tagger = (paragraph) =>
  Array.from(paragraph.matchAll(PLAIN_TOKEN), ({ 0: text, index: start }) => {
    const lower = text.toLowerCase();
    return { text, lower, start, role: canBeInTerm(lower) ? "noun" : "other" };
  });

let loaded: Promise<Tagger> | undefined;

/** An English part-of-speech tagger, for finding terms that are not known yet. */
export function partOfSpeechTagger(): Promise<Tagger> {
  loaded ??= loadTagger();
  return loaded;
}

async function loadTagger(): Promise<Tagger> {
  const [{ default: wink }, { default: model }] = await Promise.all([
    import("wink-nlp"),
    import("wink-eng-lite-web-model"),
  ]);
  const nlp = wink(model, ["pos"]);
  return (paragraph) => {
    const readable = withoutOverlongRuns(paragraph);
    const tokens = nlp.readDoc(readable).tokens();
    const tags = tokens.out(nlp.its.pos);
    const words: Word[] = [];
    let end = 0;
    for (const [index, text] of tokens.out().entries()) {
      const start = readable.indexOf(text, end);
      if (start < 0 || tags[index] === "SPACE") continue;
      const lower = text.toLowerCase();
      const word = { text, lower, start, role: roleOf(lower, tags[index], words.at(-1)) };
      words.push(start === end && endsInHyphen(words) ? hyphenated(words, word) : word);
      end = start + text.length;
    }
    return words;
  };
}

const BEFORE_NOUN = /^(?:the|of|other|as|their|its|with|many|some|including|like)$/;

function roleOf(lower: string, tag: string, previous: Word | undefined): Role {
  if (tag === "NUM") return "number";
  if (!canBeInTerm(lower)) return "other";
  if (tag === "NOUN" || tag === "PROPN" || tag === "X") return "noun";
  if (tag === "ADJ") return "adjective";
  if (tag === "ADV") return "adverb";
  if (tag !== "VERB") return "other";
  if (/(?:ing|ed)$/.test(lower)) return "participle";
  // The tagger takes "leaves" and "pedals" for verbs even where no verb can stand.
  return previous && (previous.role === "adjective" || BEFORE_NOUN.test(previous.lower)) ? "noun" : "other";
}

function endsInHyphen(words: Word[]): boolean {
  const [first, hyphen] = [words.at(-2), words.at(-1)];
  return hyphen?.text === "-" && first !== undefined && first.start + first.text.length === hyphen.start;
}

/** Takes "pedal" and "-" off the end of `words`, and joins them to "driven". */
function hyphenated(words: Word[], last: Word): Word {
  const [first] = words.splice(-2);
  const text = `${first.text}-${last.text}`;
  const role = last.role === "noun" ? "noun" : HAS_LETTER.test(text) ? "adjective" : "number";
  return { text, lower: text.toLowerCase(), start: first.start, role };
}
