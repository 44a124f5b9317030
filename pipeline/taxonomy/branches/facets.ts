import { evenSample } from "../../collections.js";
import { rowOf } from "../../maths/sparse.js";
import { singular } from "../../text/singular.js";
import { tokenize } from "../../text/tokens.js";
import type { WordedApi } from "../../text/word-profiles.js";
import type { WordNet } from "../references/wordnet.js";
import type { Facet, TagSpace } from "./tag-space.js";

/** The APIs of a general tag are less alike than this share of what is usual. */
const GENERAL_FOCUS = 0.36;
const MOST_READ_APIS = 1000;

export function facetsOf(space: TagSpace, apis: readonly WordedApi[], wordNet?: WordNet): (Facet | undefined)[] {
  const names = apis.map(({ name = "" }) => `${tokenize(name).join(" ")} `);
  const written = new Set<string>();
  for (const { description } of evenSample(apis, MOST_READ_APIS))
    for (const word of description.split(" ")) written.add(word);
  const isPlace = wordNet && placeTest(wordNet);
  return space.labels.map((label, tag) => {
    const own = rowOf(space.matrices.apisOf, tag).columns;
    const words = tokenize(label);
    const start = `${words.join(" ")} `;
    let named = 0;
    for (let at = 0; at < own.length; at++) if (names[own[at]].startsWith(start)) named++;
    if (isPlace?.(label) && !own.some((api) => names[api] === start)) return "places";
    if (words.length > 0 && 2 * named > own.length) {
      // Oracle is a word too, but not on this many APIs named after it. Initials are more often a standard's.
      const isCommonWord = written.has(words[0]) || own.some((api) => apis[api].description.includes(` ${words[0]} `));
      if (own.length >= (isCommonWord ? 5 : label === label.toUpperCase() ? 3 : 1)) return "names";
    }
    // A number that stands alone makes a name, such as that of a ranking, unless its APIs share a subject.
    if (space.focus[tag] < 0.7 && /\S \d+$/.test(label)) return "names";
    // A tag on much of the catalogue lies near its middle, where nothing is alike.
    return space.focus[tag] < GENERAL_FOCUS * (1 - (1.5 * own.length) / apis.length) ? "general" : undefined;
  });
}

/** A place, or its people or language, in its first meaning and in every other name but a person's. Java is not. */
function placeTest(wordNet: WordNet): (label: string) => boolean {
  const kindOf = (...kinds: string[]) => {
    const wanted = kinds.map((word) => wordNet.sensesOf(word)[0]);
    return (first: string): boolean => {
      const above = new Set([first, ...wordNet.sense(first).derived]);
      for (const id of above) for (const next of wordNet.sense(id).broader) above.add(next);
      return wanted.some((id) => above.has(id));
    };
  };
  const [isPlace, isPerson] = [
    kindOf("location", "continent", "inhabitant", "native", "natural language"),
    kindOf("person", "people"),
  ];
  return (label) => {
    const [first, ...others] = wordNet.sensesOf(label);
    if (!first || !wordNet.sense(first).isName || !isPlace(first) || /[^\p{L} .-]/u.test(label)) return false;
    const [ofSingular = first] = wordNet.sensesOf(singular(label.toLowerCase()));
    return (
      wordNet.sense(ofSingular).isName && others.every((id) => !wordNet.sense(id).isName || isPlace(id) || isPerson(id))
    );
  };
}
