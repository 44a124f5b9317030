import { expect, test } from "vitest";
import { coordinatedRuns, isList, matchPatterns } from "../../pipeline/text/lexical-patterns.js";
import { sentencesOf } from "../../pipeline/text/noun-phrases.js";
import { partOfSpeechTagger } from "../../pipeline/text/word-roles.js";

const tag = await partOfSpeechTagger();
const spelt = ({ words }) => words.map(({ lower }) => lower).join(" ");
const runsOf = (text) => coordinatedRuns(sentencesOf(tag(text))[0]);
const stated = (text) =>
  matchPatterns(runsOf(text)).map(
    ({ child, parent, doubtful }) => `${spelt(child)} < ${spelt(parent)}${doubtful ? "?" : ""}`,
  );

test.each([
  ["They keep pets such as cats, dogs and ferrets.", ["cats < pets", "dogs < pets", "ferrets < pets"]],
  ["He admired such authors as Herrick and Goldsmith.", ["herrick < authors", "goldsmith < authors"]],
  [
    "We saw temples, treasuries and other civic buildings.",
    ["temples < civic buildings", "treasuries < civic buildings"],
  ],
  ["She visited many countries, including Canada and Peru.", ["canada < countries", "peru < countries"]],
  ["The lion (Panthera leo) is a large species of cat.", ["lion < cat"]],
  ["A bicycle is a pedal-driven vehicle.", ["bicycle < pedal-driven vehicle"]],
  ["They fear predators of fish such as seals.", ["seals < fish?"]],
  ["The lion is not a bird.", []],
  ["The farmer feeds the goats.", []],
])("%s", (text, expected) => expect(stated(text)).toEqual(expected));

test("two clauses that meet at a comma are no list", () => {
  expect(
    runsOf("After the storm, the sailors mended ropes and nets.")
      .filter(isList)
      .map((run) => run.map(spelt)),
  ).toEqual([["ropes", "nets"]]);
});

test("words keep their offsets, whatever lies between them", () => {
  const text = `  Zoë’s “café” 😀 doesn't\tsell ${"x".repeat(5000)} ice-cream\u00a0cones at https://example.org/a.`;
  const words = tag(text).filter(({ role }) => role === "noun");
  expect(words.map(({ text }) => text)).toEqual(expect.arrayContaining(["café", "ice-cream", "cones"]));
  for (const { text: word, start } of words) expect(text.slice(start, start + word.length)).toBe(word);
  expect(words.some(({ text }) => text.includes("example.org"))).toBe(false);
});
