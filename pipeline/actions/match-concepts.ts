import { distance } from "fastest-levenshtein";
import { compareText, unique } from "../collections.js";
import { readConcepts } from "../graphs/concepts.js";
import { readHierarchy } from "../graphs/edges.js";
import type { Graphs } from "../store/graphs.js";
import type { Concept } from "../taxonomy/concepts.js";
import { labelKey } from "../text/label-key.js";
import { labelWords } from "../text/label-words.js";
import { singular } from "../text/singular.js";

export interface ConceptMatch {
  id: string;
  name: string;
  description: string;
  /** From 0 to 100. */
  score: number;
  /** Whether it is safe to take without a look. */
  match: boolean;
}

export interface MatchRequest {
  text: string;
  limit: number;
  /** The text is the start of a label, as it is being typed. */
  isPrefix?: boolean;
}

interface Spelling {
  key: string;
  /** In the singular. */
  words: string[];
}

const [SAME_KEY, SAME_WORDS, MERELY_ALIKE, LEAST_SCORE] = [100, 95, 90, 40];

function spellingOf(label: string): Spelling {
  const key = labelKey(label);
  // Words lose the marks that tell "C++" from "C".
  return { key, words: /[+#]/.test(key) ? [key] : labelWords(label).map(singular) };
}

function scoreOf(asked: Spelling, label: Spelling, isPrefix = false): number {
  if (asked.key === label.key) return SAME_KEY;
  if (asked.words.length && asked.words.join("") === label.words.join("")) return SAME_WORDS;
  const longer = Math.max(asked.key.length, label.key.length);
  const ratio = Math.min(asked.key.length, label.key.length) / longer;
  if (isPrefix && label.key.startsWith(asked.key)) return (MERELY_ALIKE * (2 + ratio)) / 3;
  // One slip in three letters is the most that still looks like a misspelling.
  const byLetters = ratio < 2 / 3 ? 0 : 1 - distance(asked.key, label.key) / longer;
  const common = asked.words.filter((word) => label.words.includes(word)).length;
  const byWords = common && Math.min(1, (2 * common) / (asked.words.length + label.words.length));
  return MERELY_ALIKE * Math.max(byLetters < 2 / 3 ? 0 : byLetters, byWords);
}

function readSpellingsOfConcepts(graphs: Graphs): Promise<{ concept: Concept; spellings: Spelling[] }[]> {
  return graphs.remember("concept-spellings", { reads: ["concepts"] }, async (inputs) =>
    (await readConcepts(inputs)).all.map((concept) => ({
      concept,
      spellings: unique([concept.label, ...concept.altLabels, ...concept.tags]).map(spellingOf),
    })),
  );
}

/** For each messy tag, the concepts that it may stand for, best first. */
export async function matchConcepts(graphs: Graphs, requests: MatchRequest[]): Promise<ConceptMatch[][]> {
  const [all, concepts, hierarchy] = await Promise.all([
    readSpellingsOfConcepts(graphs),
    readConcepts(graphs),
    readHierarchy(graphs),
  ]);
  const describe = ({ iri, definition }: Concept) => {
    const parents = hierarchy.parents(iri).map((parent) => concepts.labelOf(parent));
    return definition ?? (parents.length ? `Under ${parents.join(", ")}` : "");
  };
  return requests.map(({ text, limit, isPrefix }) => {
    if (!text.trim()) return [];
    const [asked, named] = [spellingOf(text), concepts.get(text)];
    const scored = all
      .map(({ concept, spellings }) => ({
        concept,
        score:
          concept === named
            ? SAME_KEY
            : spellings.reduce((best, label) => Math.max(best, scoreOf(asked, label, isPrefix)), 0),
      }))
      .filter(({ score }) => score >= LEAST_SCORE)
      .sort((a, b) => b.score - a.score || compareText(a.concept.label, b.concept.label));
    return scored.slice(0, limit).map(({ concept, score }, rank) => ({
      id: concept.iri,
      name: concept.label,
      description: describe(concept),
      score: Math.round(score),
      match: rank === 0 && score >= SAME_WORDS && scored[1]?.score !== score,
    }));
  });
}
