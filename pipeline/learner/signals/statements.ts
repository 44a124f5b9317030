import { obtain } from "../../collections.js";
import { coordinatedRuns, matchPatterns } from "../../text/lexical-patterns.js";
import { type Phrase, sentencesOf } from "../../text/noun-phrases.js";
import { endingKeys } from "../../text/term-key.js";
import { plainTagger } from "../../text/word-roles.js";
import { signal } from "../pair-table.js";
import type { NumberedConcepts, SignalFamily } from "./numbered-concepts.js";

/** The words that the surer patterns hold. Only the text around them is read. */
const CUE = /\b(?:such as|including|especially|like|e\.g\.|(?:and|or) other|(?:kind|type|form)s? of)\s/g;
const [READ_BEFORE, READ_AFTER] = [100, 160];

/** For each child and parent, how many passages say so. Quick enough for every run: it tags no parts of speech. */
function countStatements(concepts: NumberedConcepts, texts: readonly string[]): Map<number, Map<number, number>> {
  const keysOf = endingKeys();
  const conceptOf = ({ words }: Phrase): number | undefined =>
    keysOf(words)
      .map((key) => concepts.byKey.get(key))
      .findLast(Boolean)?.[0];
  const counts = new Map<number, Map<number, number>>();
  // Catalogues repeat a publisher's boilerplate, which is one statement however often it is copied.
  for (const passage of new Set(cuedPassages(texts))) {
    const matches = sentencesOf(plainTagger(passage)).flatMap((sentence) => matchPatterns(coordinatedRuns(sentence)));
    for (const match of matches) {
      const [child, parent] = [conceptOf(match.child), conceptOf(match.parent)];
      if (child === undefined || parent === undefined || match.doubtful || match.pattern === "listed") continue;
      const ofChild = obtain(counts, child, () => new Map<number, number>());
      ofChild.set(parent, (ofChild.get(parent) ?? 0) + 1);
    }
  }
  return counts;
}

/** Whether texts state that one known concept is a kind of another. */
export function statementSignals(
  concepts: NumberedConcepts,
  descriptions: readonly string[],
  documents: readonly string[],
): SignalFamily {
  const [described, documented] = [descriptions, documents].map((texts) => countStatements(concepts, texts));
  const times = (child: number, parent: number): number =>
    (described.get(child)?.get(parent) ?? 0) + (documented.get(child)?.get(parent) ?? 0);
  let child = 0;
  const stated = (parent: number): number =>
    times(child, parent) && Math.min(3, Math.log((1 + times(child, parent)) / (1 + times(parent, child))));
  return {
    signals: [
      signal("stated-in-text", 'the texts say so, in words like "such as" or "and other"', stated),
      // A description's "tools such as email" lists what an API has. Only a document sets out to explain.
      signal("stated-alone", "a document says so, and no API can tell otherwise", (parent) =>
        documented.get(child)?.has(parent) && concepts.scarcity(child, parent) === 1 ? Math.min(1, stated(parent)) : 0,
      ),
    ],
    focus(concept, offer) {
      child = concept;
      for (const counts of [described, documented]) for (const parent of counts.get(child)?.keys() ?? []) offer(parent);
    },
  };
}

function* cuedPassages(texts: Iterable<string>): Generator<string> {
  for (const text of texts) {
    let readUpTo = 0;
    for (const { index } of text.matchAll(CUE)) {
      if (index < readUpTo) continue;
      const before = text.slice(Math.max(readUpTo, index - READ_BEFORE), index);
      const after = text.slice(index, index + READ_AFTER);
      const [from, to] = [before.lastIndexOf(". ") + 1, after.search(/\n|(?<!\.g)\. /)];
      const passage =
        before.slice(Math.max(from, before.lastIndexOf("\n") + 1)) + (to < 0 ? after : after.slice(0, to));
      readUpTo = index + (to < 0 ? after.length : to);
      yield passage;
    }
  }
}
