import { readApis } from "../graphs/apis.js";
import type { Graphs } from "../store/graphs.js";
import { type WordSpace, type WordVectors, wordSpace, wordVectors } from "../text/word-profiles.js";

const INPUTS = { reads: ["catalogue"], persist: true };

/** Its rows are in the order of `readApis` and `readTaggedApis`. Reads "catalogue". */
export function readWordVectors(graphs: Graphs): Promise<WordVectors> {
  return graphs.remember("word-vectors", INPUTS, async (inputs) => wordVectors(await readApis(inputs)));
}

/** Its rows are in the same order. Reads "catalogue". */
export function readWordSpace(graphs: Graphs): Promise<WordSpace> {
  return graphs.remember("word-space", INPUTS, async (inputs) => wordSpace(await readWordVectors(inputs)));
}
