// A made-up catalogue with the long tails of a real one: Zipf's law for tags and words, tags that come in families,
// and a few misspelt uses. The same sizes always give the same file.
import { closeSync, openSync, writeSync } from "node:fs";
import { seededRandom } from "../../dist/collections.js";

const ONSETS = "b c d f g h j k l m n p r s t v w z br cl dr fl gr pl pr st tr sh ch th".split(" ");
const RHYMES = "a e i o u ar en il on um ax et ic od ul ai oo".split(" ");
const GLUE = "the a of and to for with that from in is by".split(" ");
const WORDS_PER_TAG = 60;

/** Draws ranks from 0 to size - 1, with a chance that falls as 1 / (rank + offset). */
const zipf = (random, size, offset) => Math.floor(offset * ((size + offset) / offset) ** random() - offset);

function inventWords(random, count) {
  const pick = (list) => list[Math.floor(random() * list.length)];
  const words = new Set();
  while (words.size < count) {
    words.add(Array.from({ length: 3 + Math.floor(random() * 2) }, () => pick(ONSETS) + pick(RHYMES)).join(""));
  }
  return [...words];
}

export function generateCatalogue(path, apis, tagCount) {
  const random = seededRandom(apis);
  const words = inventWords(random, Math.round(150 * Math.sqrt(apis)) + tagCount);
  const tags = [];
  for (let rank = 0; rank < tagCount; rank++) {
    const parent = rank < 40 ? undefined : tags[zipf(random, Math.floor(rank / 3), 8)];
    const name = words.pop();
    const own = Array.from({ length: WORDS_PER_TAG }, () => words[zipf(random, words.length - tagCount, 2000)]);
    const label = parent && random() < 0.15 ? `${name} ${parent.name}` : name;
    tags.push({ name, label, parent, words: [name, ...own] });
  }
  const spelling = ({ label }) => {
    const chance = random();
    return chance < 0.05 ? label.toUpperCase() : chance < 0.07 ? `${label}s` : label;
  };
  const file = openSync(path, "w");
  for (let index = 0; index < apis; index++) {
    // Every tag is used at least once.
    const main = tags[index < tagCount ? index : zipf(random, tagCount, 5)];
    const chosen = new Set([main]);
    for (let above = main.parent; above && random() < 0.6; above = above.parent) chosen.add(above);
    while (random() < 0.5) chosen.add(tags[zipf(random, tagCount, 5)]);
    const own = [...chosen];
    const word = () => {
      const chance = random();
      if (chance < 0.3) return GLUE[zipf(random, GLUE.length, 3)];
      if (chance < 0.65) return words[zipf(random, words.length, 3)];
      return own[Math.floor(random() * own.length)].words[zipf(random, WORDS_PER_TAG, 2)];
    };
    const sentences = Array.from(
      { length: 2 + Math.floor(random() * 5) },
      () => `${Array.from({ length: 15 }, word).join(" ")}.`,
    );
    const api = {
      id: `api-${index}`,
      name: `${words[index % words.length]} ${main.name}`,
      description: sentences.join(" "),
      tags: own.map(spelling),
    };
    writeSync(file, `${JSON.stringify(api)}\n`);
  }
  closeSync(file);
  return path;
}
