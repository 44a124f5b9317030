import type { Phrase, Sentence } from "./noun-phrases.js";

export type PatternName = "such-as" | "including" | "and-other" | "is-a" | "apposition" | "called" | "listed";

export interface PatternMatch {
  pattern: PatternName;
  child: Phrase;
  parent: Phrase;
  /** One side may belong to another phrase: in "predators of fish such as seals", seals are no fish. */
  doubtful: boolean;
}

const ADJECTIVES = "(?: (?:ADJ|most|more|very|NUM)(?: ,| and| or)*)*";
const ARTICLE = `(?: the| a| some| many| various| certain)?${ADJECTIVES}(?: KIND)?`;
const CLASS = `(?: also| now| still)?(?: a| the| one of the| any of(?: the| several| various)?| any| among the)?${ADJECTIVES}(?: KIND${ADJECTIVES})?`;

const between = (source: string): RegExp => new RegExp(`^(?:${source})$`);

/** Hearst's patterns and their relatives, by the words between the two phrases, each with a space before it. */
const PARENT_FIRST: [PatternName, RegExp][] = [
  ["such-as", between(`(?: ,| \\()?(?: such as| e\\.g\\.?(?: ,)?| for (?:instance|example)(?: ,)?)(?: :)?${ARTICLE}`)],
  [
    "including",
    between(
      `(?: ,| \\()?(?: which| that)?(?: also| most)? (?:includ(?:e|es|ing)|like|especially|particularly|notably|mainly|mostly|namely|other than)(?: :)?${ARTICLE}`,
    ),
  ],
  ["called", between(`(?: ,)?(?: is| are)? (?:called|named|known as)${ARTICLE}`)],
  ["listed", between(`(?: are)? (?::|\\(|—|–|-)${ARTICLE}| are the`)],
];
const CHILD_FIRST: [PatternName, RegExp][] = [
  [
    "and-other",
    between(
      `(?: ,)? (?:and|or|as well as|like|unlike|than|among)(?: many| some| any| several| most| all| various)? (?:other|similar|related)${ADJECTIVES}(?: KIND)?`,
    ),
  ],
  ["is-a", between(`(?: ,)?(?: which)? (?:(?:is|was)(?= \\S)|are|were)${CLASS}`)],
  ["apposition", between(` (?:,|\\() (?:a|another|one of the)${ADJECTIVES}(?: KIND)?`)],
];
const COORDINATOR = between(`(?: ,| /|(?: ,)? (?:and|or|&|and / or|as well as)(?: even)?)${ARTICLE}`);
const CONJUNCTION = /(?:^| )(?:and|or|&|as well as)(?: |$)/;
const ENDS_IN_PREPOSITION = /(?:^| )(?:of|in|on|for|from|with|by|at|to|'s)(?: the| a)?$/;
const STARTS_SUBJECT = /(?:^|[,;:]|that|although|while|because)(?: ?the| ?a| ?all| ?most)?$/;

/** The runs of phrases joined by commas, "and" or "or". A phrase that stands alone is a run of one. */
export function coordinatedRuns({ phrases }: Sentence): Phrase[][] {
  const runs: Phrase[][] = [];
  let closed = false;
  for (const phrase of phrases) {
    const { before } = phrase;
    const conjoined = CONJUNCTION.test(before);
    const continues: boolean =
      runs.length > 0 && COORDINATOR.test(` ${before}`) && !/^, a\b(?!n)/.test(before) && (!closed || conjoined);
    if (continues) runs[runs.length - 1].push(phrase);
    else runs.push([phrase]);
    closed = continues && conjoined;
  }
  return runs;
}

/** Whether a run is a list, and not two clauses that meet at a comma. */
export function isList(run: Phrase[]): boolean {
  return run.length > 2 || (run.length === 2 && CONJUNCTION.test(run[1].before));
}

/** The is-a pairs that a sentence states, given its coordinated runs. */
export function matchPatterns(runs: Phrase[][]): PatternMatch[] {
  const matches: PatternMatch[] = [];
  for (let index = 1; index < runs.length; index++) {
    const [left, right] = [runs[index - 1], runs[index]];
    const words = ` ${right[0].before}`;
    if (right[0].before === "") continue;
    const last = left[left.length - 1];
    const fits = ([, expression]: [PatternName, RegExp]): boolean => expression.test(words);

    const suchAs = words.startsWith(" as") && last.before.endsWith("such");
    const leading = suchAs ? "such-as" : PARENT_FIRST.find(fits)?.[0];
    if (leading && (leading !== "listed" || isList(right))) {
      const doubtful = index > 1 && /(?:^| )of(?: the| a)?$/.test(last.before);
      for (const child of isList(right) ? right : [right[0]]) {
        matches.push({ pattern: leading, child, parent: last, doubtful });
      }
    }

    const trailing = CHILD_FIRST.find(fits)?.[0];
    if (!trailing) continue;
    const doubtful =
      trailing === "is-a"
        ? !STARTS_SUBJECT.test(left[0].before) && !words.includes("which")
        : trailing === "apposition" && ENDS_IN_PREPOSITION.test(last.before);
    for (const child of trailing === "apposition" || !(isList(left) || trailing === "and-other") ? [last] : left) {
      matches.push({ pattern: trailing, child, parent: right[0], doubtful });
    }
  }
  return matches;
}

const DEFINING_VERB = new RegExp(`(?:^| )(?:is|are|was|were|refers to)${CLASS}$`);

/** What a defining sentence says its subject is: "root vegetable" in "A carrot (Daucus carota) is a root vegetable". */
export function genusOf({ phrases }: Sentence): Phrase | undefined {
  return phrases.find(({ before }, index) => index > 0 && DEFINING_VERB.test(before));
}
