import { groupBy, unique } from "../collections.js";
import type { WordNet } from "../taxonomy/references/wordnet.js";
import { labelWords } from "../text/label-words.js";
import { singular } from "../text/singular.js";
import { isStopWord } from "../text/stop-words.js";
import { termKey } from "../text/term-key.js";
import { nameKey, splitTitle } from "./titles.js";

/** A name that a reference has for something wider than a concept. */
export interface WiderName {
  key: string;
  score: number;
  reason: string;
}

const BY_HEAD_WORD = 0.4;
const BY_DICTIONARY = 0.3;
const MOST_STEPS = 3;
/** Above this depth WordNet has "entity", "act" and "thing", which are wider than everything. */
const LEAST_DEPTH = 5;

/** Gives, for a label, those of a reference's labels that name something wider, nearest first. */
export function widerNamesAmong(labels: readonly string[], wordNet?: WordNet): (label: string) => WiderName[] {
  const usualSense = (text: string): string | undefined => wordNet?.sensesOf(termKey(text))[0];
  const byKey = groupBy(labels, termKey);
  const bySense = groupBy(labels, usualSense);
  const named = (found: string[] = [], score: number, reason: string): WiderName[] =>
    found.map((label) => ({ key: nameKey(label), score, reason }));

  return (label) => {
    const words = labelWords(splitTitle(label).name);
    // The head of "Internet of Things" is not its last word, and "Food and Drink" has two.
    if (labels.length === 0 || words.some(isStopWord)) return [];
    const heads = words.slice(1).map((_, at) => words.slice(at + 1).join(" "));
    const names = heads.flatMap((head) =>
      named(byKey.get(termKey(head)), BY_HEAD_WORD, `its label names a kind of ${singular(head)}`),
    );
    // A word with several senses has a different wider notion in each: a browser is a program, or a person.
    let level = wordNet?.sensesOf(termKey(label)) ?? [];
    if (level.length > 1) return names;
    for (let step = 1; wordNet && step <= MOST_STEPS; step++) {
      level = unique(level.flatMap((id) => wordNet.sense(id).broader));
      for (const id of level.filter((each) => wordNet.sense(each).depth >= LEAST_DEPTH))
        names.push(...named(bySense.get(id), BY_DICTIONARY / step, "WordNet has it above the concept"));
    }
    return names;
  };
}
