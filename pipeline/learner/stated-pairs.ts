import { obtain } from "../collections.js";
import { coordinatedRuns, matchPatterns } from "../text/lexical-patterns.js";
import { type Phrase, sentencesOf } from "../text/noun-phrases.js";
import { endingKeys } from "../text/term-key.js";
import { plainTagger } from "../text/word-roles.js";
import { conceptsByKey, type Ontology, type Pair, pairKey } from "./ontology.js";
import type { CandidatePair, EvidenceSource } from "./signal.js";

/** The words that the surer patterns hold. Only the text around them is read. */
const CUE = /\b(?:such as|including|especially|like|e\.g\.|(?:and|or) other|(?:kind|type|form)s? of)\s/g;
const [READ_BEFORE, READ_AFTER] = [100, 160];

/** How many texts state that one known concept is a kind of another. Quick enough for every run: it tags no parts of speech. */
export function statedPairs(concepts: Ontology["concepts"], texts: Iterable<string>): EvidenceSource {
  const known = conceptsByKey(concepts);
  const keysOf = endingKeys();
  const conceptOf = ({ words }: Phrase): string | undefined =>
    keysOf(words)
      .map((key) => known.get(key))
      .findLast(Boolean);

  const counts = new Map<string, Pair & { texts: number }>();
  // Catalogues repeat a publisher's boilerplate, which is one statement however often it is copied.
  for (const passage of new Set(cuedPassages(texts))) {
    const matches = sentencesOf(plainTagger(passage)).flatMap((sentence) => matchPatterns(coordinatedRuns(sentence)));
    for (const match of matches) {
      const [child, parent] = [conceptOf(match.child), conceptOf(match.parent)];
      if (!child || !parent || child === parent || match.doubtful || match.pattern === "listed") continue;
      obtain(counts, pairKey({ child, parent }), () => ({ child, parent, texts: 0 })).texts++;
    }
  }
  const pairs = [...counts.values()].map(({ child, parent, texts }): CandidatePair => {
    const opposite = counts.get(pairKey({ child: parent, parent: child }))?.texts ?? 0;
    return { child, parent, values: { "stated-in-text": Math.min(3, Math.log((1 + texts) / (1 + opposite))) } };
  });
  const meaning = 'the texts say so, in words like "such as" or "and other"';
  return { name: "text", intercept: -2, signals: [{ name: "stated-in-text", meaning, priorWeight: 0.9 }], pairs };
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
