import { remembering, unique } from "../collections.js";
import { labelKey } from "../text/label-key.js";
import { labelWords } from "../text/label-words.js";
import { singular } from "../text/singular.js";
import { isStopWord } from "../text/stop-words.js";
import { tokenize } from "../text/tokens.js";
import type { LinkProfile } from "./profile.js";
import { nameKey, splitTitle } from "./titles.js";

/** Where a name comes from. The last four are guesses at a title. */
export type NameKind =
  "label" | "full-form" | "alias" | "part" | "defined" | "reworded" | "extended" | "shortened" | "stripped";

/** A name under which a source may know a concept. */
export interface ConceptName {
  text: string;
  key: string;
  kind: NameKind;
  pluralised: boolean;
  /** The words added to an extended name, or left off a shortened one. */
  difference?: string;
}

/** Words that say how a subject is offered, and leave the subject as it is. */
const PACKAGING = /[\s_-]+(?:apis?|services?|tools?|data|information|solutions?)$/i;
/** Wikipedia names the computing sense of a common word with one of these: "Software testing", "Web crawler". */
const FIELDS = ["software", "computer", "web"];
/** A phrase of more words has one sense, and needs none. */
const LONGEST_AMBIGUOUS = 2;
const ENDINGS: [RegExp, string][] = [
  [/ators?$/, "ation"],
  [/ation$/, "ator"],
  [/(?<=.{3})(?:ers?|ed)$/, "ing"],
  [/ic(?:al|ity)$/, "ic"],
  [/(?<=.{3})is(?=ation$|ing$|ed$)/, "iz"],
];
/** A product is often named with its kind: "Drupal CMS", "FreeRTOS". */
const BEFORE_ACRONYM = /^(.*\p{Ll}) ?\p{Lu}{2,4}$/u;
const DEFINED_TERM = /^(?:the |an? )?([^.,;:()]{1,60}?)(?: \([^)]{1,60}\))?,? (?:is|are|refers?) /i;
const LONGEST_NAME = 120;
const MOST_ALIASES = 30;
const MOST_DEFINITION_WORDS = 60;
const LONGEST_PHRASE = 6;

/** Whether `short` is made of the starts of the words, as "REST" is of "REpresentational State Transfer". */
function abbreviates(short: string, words: string[]): boolean {
  if (words.length < 2 || short.length > 2 * words.length) return false;
  let reached = [0];
  for (const [place, word] of words.entries()) {
    const starts = [1, 2, 3].map((length) => word.slice(0, length));
    const next = reached.flatMap((at) =>
      starts.flatMap((start) => (short.startsWith(start, at) ? at + start.length : [])),
    );
    reached = unique(place > 0 && isStopWord(word) ? [...reached, ...next] : next);
  }
  return reached.includes(short.length);
}

const inOtherNumber = remembering((word) => {
  const [, start, last] = /^(.*?)(\p{L}*)$/su.exec(word) ?? [];
  const one = singular(last.toLowerCase());
  if (one !== last.toLowerCase()) return start + last[0] + one.slice(1);
  // "APIs" is a plural, and "iOS" is not.
  if (/^[A-Z]{2,}s$/.test(last)) return word.slice(0, -1);
  return last.length < 4 || /s$/i.test(last) ? word : word.replace(/(?<=[^aeiou])y$/i, "ie").concat("s");
});

function otherNumber(text: string): string {
  const lastWord = text.lastIndexOf(" ") + 1;
  return text.slice(0, lastWord) + inOtherNumber(text.slice(lastWord));
}

/** A text in both numbers, each with its key. */
type Forms = [text: string, key: string][];

function formsOf(text: string): Forms {
  const other = otherNumber(text);
  return (other === text ? [text] : [text, other]).map((form) => [form, nameKey(form)]);
}

const formsOfWord = remembering(formsOf);

/** The same for words of `tokenize`, whose key is their keys joined. */
function formsOfPhrase(words: string[]): Forms {
  let [start, startKey] = ["", ""];
  for (let at = 0; at < words.length - 1; at++) {
    start += `${words[at]} `;
    startKey += formsOfWord(words[at])[0][1];
  }
  return formsOfWord(words[words.length - 1]).map((last) => [start + last[0], startKey + last[1]]);
}

/** The names to look for. With `isListed`, only those whose keys it knows. */
export function namesOf(
  { label, aliases, definition = "" }: Pick<LinkProfile, "label" | "aliases" | "definition">,
  isListed: (key: string) => boolean = () => true,
): ConceptName[] {
  const names: ConceptName[] = [];
  let last: Forms = [["", ""]];
  function add(name: string | string[], kind: NameKind, difference?: string): void {
    if (name.length === 0) return;
    // A label is mostly its own name and its only part.
    if (name !== last[0][0]) last = typeof name === "string" ? formsOf(name) : formsOfPhrase(name);
    const { length } = last[0][0];
    for (let form = 0; form < last.length && length <= LONGEST_NAME; form++) {
      const text = last[form][0];
      const key = last[form][1];
      const pluralised = text.length > length;
      // Titles are singular as a rule, so a guess is not worth trying in the plural.
      if ((difference && pluralised) || !isListed(key)) continue;
      const isKnown = names.some((name) => name.kind === kind && name.key === key && name.difference === difference);
      if (!isKnown) names.push({ text, key, kind, pluralised, difference });
    }
  }

  const { name: whole, qualifier = "" } = splitTitle(label.slice(0, 2 * LONGEST_NAME));
  const name = whole.replace(/^the\s+/i, "");
  const [key, words] = [labelKey(name), labelWords(name)];
  const others = aliases.slice(0, MOST_ALIASES).map((alias) => splitTitle(alias.slice(0, 2 * LONGEST_NAME)).name);
  const parts = name.split(/\s+(?:&|and)\s+|\s*[/,]\s*/i).map((part) => part.replace(PACKAGING, ""));
  const phrases = definition ? phrasesIn(definition) : [];
  add(whole, "label");
  add(name, "label");
  for (const other of [qualifier, ...others]) if (other && abbreviates(key, labelWords(other))) add(other, "full-form");
  for (const acronym of definition ? parts.filter((part) => !/\p{Ll}/u.test(part)).map(labelKey) : []) {
    for (const phrase of phrases) if (abbreviates(acronym, phrase)) add(phrase, "full-form");
  }
  if (qualifier && abbreviates(labelKey(qualifier), words)) add(qualifier, "part");
  for (const part of parts) add(part, "part");
  const defined = DEFINED_TERM.exec(definition)?.[1];
  if (defined) {
    const isLonger = labelKey(defined).length > key.length + 2 && labelKey(defined).includes(key);
    add(defined, isLonger ? "full-form" : "defined");
  }
  for (const alias of others) add(alias, "alias");

  add(BEFORE_ACRONYM.exec(name)?.[1] ?? "", "stripped");
  for (const field of FIELDS.filter((word) => words.length <= LONGEST_AMBIGUOUS && !words.includes(word))) {
    for (let place = 0; place < words.length; place++) add(words.toSpliced(place, 0, field), "extended", field);
  }
  for (const [first, last] of phrases.filter((phrase) => phrase.length === 2 && !words.includes(phrase[0]))) {
    const start = words.length > 1 && words.at(-1) === last ? words.slice(0, -1) : words;
    add([...start, first, last], "extended", `${first} ${last}`);
  }
  for (const all of [words, ...others.map(labelWords)]) {
    for (const other of rewordings(all)) add(other, "reworded");
    for (let cut = 1; cut < all.length; cut++) add(all.slice(0, cut), "shortened", all.slice(cut).join(" "));
  }
  return names;
}

/** Other ways to say a phrase: "flight simulation" for "flight simulator", "rate of interest" for "interest rate". */
function rewordings(words: string[]): string[][] {
  if (words.length < 2 || words.length > LONGEST_PHRASE) return [];
  const others: string[][] = [];
  words.forEach((word, place) => {
    for (const other of derivedFrom(word)) others.push(words.with(place, other));
  });
  if (words.length === 2) others.push([words[1], "of", words[0]]);
  return others;
}

const derivedFrom = remembering((word) =>
  ENDINGS.filter(([ending]) => ending.test(word)).map(([ending, other]) => word.replace(ending, other)),
);

/** Every run of two or more words, within a clause, that starts and ends with a content word. */
function phrasesIn(definition: string): string[][] {
  const phrases: string[][] = [];
  let wordsLeft = MOST_DEFINITION_WORDS;
  for (const clause of definition.split(/[,;:()]|\.\s/)) {
    const words = tokenize(clause).slice(0, wordsLeft);
    wordsLeft -= words.length;
    for (let start = 0; start < words.length; start++) {
      for (let end = start + 1; end < Math.min(words.length, start + LONGEST_PHRASE); end++) {
        if (!isStopWord(words[start]) && !isStopWord(words[end])) phrases.push(words.slice(start, end + 1));
      }
    }
  }
  return phrases;
}
