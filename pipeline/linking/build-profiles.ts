import { obtain } from "../collections.js";
import { Accumulator } from "../maths/accumulator.js";
import type { Concept } from "../taxonomy/concepts.js";
import type { Edge } from "../taxonomy/hierarchy.js";
import { MOST_TELLING_TAGS } from "../taxonomy/label-matrices.js";
import { apisWith, markingWords, type WordVectors } from "../text/word-profiles.js";
import type { LinkProfile } from "./profile.js";

export interface Surroundings {
  /** The concepts of each API, in the order of the vectors. */
  taggings: readonly (readonly string[])[];
  vectors: WordVectors;
  edges: readonly Edge[];
  /** The words of each concept that has a topic, likeliest first. */
  topicWords: ReadonlyMap<string, string[]>;
}

const MOST_WORDS = 40;
const MOST_NEIGHBOURS = 8;
/** Enough to tell one sense from another. */
const APIS_READ = 8;
const APIS_FOR_NEIGHBOURS = 200;

export function buildProfiles(
  concepts: readonly Pick<Concept, "iri" | "label" | "altLabels" | "definition">[],
  surroundings: Surroundings,
): LinkProfile[] {
  const { taggings, vectors, edges, topicWords } = surroundings;
  const places = new Map(concepts.map(({ iri }, place) => [iri, place]));
  const placesOf = (iris: readonly string[]): number[] =>
    iris.map((iri) => places.get(iri)).filter((place) => place !== undefined);
  const tagged = taggings.map((iris) => (iris.length > MOST_TELLING_TAGS ? [] : placesOf(iris)));
  const uses = apisWith([...places.keys()], taggings);
  const [parents, children] = [new Map<string, string[]>(), new Map<string, string[]>()];
  for (const { child, parent } of edges) {
    obtain(parents, child, () => []).push(parent);
    obtain(children, parent, () => []).push(child);
  }
  const wordsOf = markingWords(vectors, MOST_WORDS);
  const companions = new Accumulator(concepts.length);

  const companyOf = (iri: string, place: number): ReturnType<LinkProfile["company"]> => {
    companions.clear();
    for (const api of uses[place].slice(0, APIS_FOR_NEIGHBOURS))
      for (const other of tagged[api]) companions.add(other, 1);
    const [above, below] = [parents, children].map((kin) => placesOf(kin.get(iri)?.slice(0, MOST_NEIGHBOURS) ?? []));
    const near = above.concat(
      below,
      companions.top(MOST_NEIGHBOURS, (other) => other !== place),
    );
    return {
      words: topicWords.get(iri)?.slice(0, MOST_WORDS) ?? wordsOf(uses[place].slice(0, APIS_READ)),
      neighbours: near.map((other) => concepts[other].label),
    };
  };
  return concepts.map(({ iri, label, altLabels: aliases, definition }, place) => {
    return { iri, label, aliases, definition, isTag: uses[place].length > 0, company: () => companyOf(iri, place) };
  });
}
