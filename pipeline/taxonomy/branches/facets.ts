import { rowOf } from "../../maths/sparse.js";
import { tokenize } from "../../text/tokens.js";
import type { WordedApi } from "../../text/word-profiles.js";
import type { WordNet } from "../references/wordnet.js";
import type { TagSpace } from "./tag-space.js";

/** The kinds of tag that are no subject. Each has one branch, when there are enough of them. */
export type Facet = "places" | "names" | "general";

/** For each tag, whether its label names a place, or a vendor or product. */
export function namedFacets(space: TagSpace, apis: readonly WordedApi[], wordNet?: WordNet): (Facet | undefined)[] {
  const isPlace = wordNet && placeTest(wordNet);
  const isName = nameTest(space, apis);
  return space.labels.map((label, tag) => (isPlace?.(label) ? "places" : isName(tag) ? "names" : undefined));
}

/** A place, or its people or language, in every meaning that has a capital. Java is also a programming language. */
function placeTest(wordNet: WordNet): (label: string) => boolean {
  const kinds = new Set(
    ["location", "continent", "inhabitant", "natural language"].map((word) => wordNet.sensesOf(word)[0]),
  );
  const isPlace = (first: string): boolean => {
    const above = new Set([first, ...wordNet.sense(first).derived]);
    for (const id of above) for (const next of wordNet.sense(id).broader) above.add(next);
    return [...above].some((id) => kinds.has(id));
  };
  return (label) => {
    const senses = wordNet.sensesOf(label);
    const names = senses.filter((id) => wordNet.sense(id).isName);
    return names.length > 0 && names[0] === senses[0] && names.every(isPlace);
  };
}

/** Most of the tag's APIs have names that begin with it, and their descriptions write it with a capital. */
function nameTest({ labels, matrices }: TagSpace, apis: readonly WordedApi[]): (tag: number) => boolean {
  const names = apis.map(({ name = "" }) => `${tokenize(name).join(" ")} `);
  return (tag) => {
    const words = tokenize(labels[tag]);
    const own = rowOf(matrices.apisOf, tag).columns;
    const start = `${words.join(" ")} `;
    if (own.length < 2 || 2 * own.filter((api) => names[api].startsWith(start)).length < own.length) return false;
    const [word] = words;
    if (!word || word === word.toUpperCase() || labels[tag] === labels[tag].toUpperCase()) return false;
    return 5 * own.filter((api) => apis[api].description.includes(` ${word} `)).length < own.length;
  };
}

const LEAST_JUDGED_USES = 5;
const MOST_READ_APIS = 400;

/** For each tag, the share of its APIs' other tags that lie in the one subject that has most of them. */
export function concentrations({ matrices }: TagSpace, subjects: Int32Array, count: number): Float32Array {
  const { labelsOf, apisOf, uses } = matrices;
  const shares = new Float64Array(count);
  return Float32Array.from(uses, (used, tag) => {
    if (used < LEAST_JUDGED_USES) return 1;
    shares.fill(0);
    let read = 0;
    for (const api of rowOf(apisOf, tag).columns.subarray(0, MOST_READ_APIS)) {
      const others = rowOf(labelsOf, api).columns.filter((other) => other !== tag && subjects[other] >= 0);
      for (const other of others) shares[subjects[other]] += 1 / others.length;
      if (others.length > 0) read++;
    }
    return read < LEAST_JUDGED_USES ? 1 : Math.max(...shares) / read;
  });
}
