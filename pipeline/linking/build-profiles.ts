import { compareText, obtain, tally, unique } from "../collections.js";
import type { Concept } from "../taxonomy/concepts.js";
import type { Edge } from "../taxonomy/hierarchy.js";
import { isStopWord } from "../text/stop-words.js";
import { tokenize } from "../text/tokens.js";
import type { LinkProfile } from "./profile.js";

interface TaggedText {
  description: string;
  concepts: readonly string[];
}

export interface Surroundings {
  apis: readonly TaggedText[];
  edges: readonly Edge[];
  /** The words of each concept that has a topic, likeliest first. */
  topicWords: ReadonlyMap<string, string[]>;
}

const MOST_WORDS = 40;
const MOST_NEIGHBOURS = 8;
/** Enough to tell one sense from another. */
const APIS_READ = 8;
const APIS_FOR_NEIGHBOURS = 200;
const CHARACTERS_READ = 400;

function commonest(counts: Iterable<[string, number]>, most: number): string[] {
  return [...counts]
    .sort(([a, countOfA], [b, countOfB]) => countOfB - countOfA || compareText(a, b))
    .slice(0, most)
    .map(([key]) => key);
}

export function buildProfiles(concepts: readonly Concept[], { apis, edges, topicWords }: Surroundings): LinkProfile[] {
  const labels = new Map(concepts.map(({ iri, label }) => [iri, label]));
  const uses = new Map<string, TaggedText[]>();
  for (const api of apis) for (const concept of api.concepts) obtain(uses, concept, () => []).push(api);
  const [parents, children] = [new Map<string, string[]>(), new Map<string, string[]>()];
  for (const { child, parent } of edges) {
    obtain(parents, child, () => []).push(parent);
    obtain(children, parent, () => []).push(child);
  }
  const untrained = concepts.filter(({ iri }) => !topicWords.has(iri));
  const describedWords = tellingWords(new Map(untrained.map(({ iri }) => [iri, uses.get(iri) ?? []])));

  return concepts.map(({ iri, label, altLabels, definition }) => {
    const companions = (uses.get(iri) ?? []).slice(0, APIS_FOR_NEIGHBOURS).flatMap((api) => api.concepts);
    const near = [
      parents.get(iri) ?? [],
      children.get(iri) ?? [],
      commonest(tally(companions.filter((other) => other !== iri)), MOST_NEIGHBOURS),
    ];
    return {
      iri,
      label,
      aliases: altLabels,
      definition,
      words: (topicWords.get(iri) ?? describedWords.get(iri) ?? []).slice(0, MOST_WORDS),
      neighbours: near.flatMap((some) => some.slice(0, MOST_NEIGHBOURS)).flatMap((other) => labels.get(other) ?? []),
      isTag: uses.has(iri),
    };
  });
}

/** For a tag too rare for a topic: the words that many of its APIs use and few other tags' do. */
function tellingWords(uses: Map<string, TaggedText[]>): Map<string, string[]> {
  const read = new Map<TaggedText, string[]>();
  const wordsOf = (api: TaggedText): string[] =>
    obtain(read, api, () =>
      unique(tokenize(api.description.slice(0, CHARACTERS_READ))).filter((word) => !isStopWord(word)),
    );
  const counts = [...uses].map(([iri, apis]) => [iri, tally(apis.slice(0, APIS_READ).flatMap(wordsOf))] as const);
  const spread = tally([...read.values()].flat());
  const rarity = (word: string): number => Math.log((read.size + 1) / ((spread.get(word) ?? 0) + 0.5));
  return new Map(
    counts.map(([iri, own]) => [
      iri,
      commonest(
        [...own].map(([word, count]) => [word, count * rarity(word)]),
        MOST_WORDS,
      ),
    ]),
  );
}
