import { expect, test } from "vitest";
import { numberTexts } from "../../pipeline/text/numbered-texts.js";
import { filterForSize, PAPER_FILTER, preprocess } from "../../pipeline/topics/preprocess.js";

const prepared = (inputs, filter) =>
  preprocess(
    numberTexts(inputs.map(({ text }) => text)),
    inputs.map(({ labels }) => labels),
    filter,
  );
const repeat = (count, make) => Array.from({ length: count }, (_, index) => make(index));

test("the paper's filter cuts exactly at its numbers", () => {
  const common = repeat(30, (index) => `common${"abcdef"[index % 6]}${"abcde"[index % 5]}`).join(" ");
  const inputs = repeat(21, (index) => ({
    text: `${common} ${index < 20 ? "hotel" : ""} ${index < 4 ? "four" : ""} ${index < 3 ? "three" : ""} ${index < 9 ? "the café mp3" : ""}`,
    labels: index < 19 ? ["twenty", "nineteen"] : index < 20 ? ["twenty"] : [],
  }));
  inputs.push({ text: "the hotel ".repeat(29), labels: ["twenty", "nineteen"] });
  const { texts, commonWords, rareTags } = prepared(inputs, PAPER_FILTER);
  expect(texts[0]).toEqual({ tokens: ["hotel", "four"], labels: ["twenty"] });
  expect(texts.slice(19).map(({ leftOut }) => leftOut)).toEqual([undefined, "no-tags", "short-description"]);
  expect(commonWords.join(" ").split(" ").sort()).toEqual(common.split(" ").sort());
  expect(rareTags).toBe(1);
});

test("a tiny catalogue keeps every tag and every language", () => {
  const inputs = [
    { text: "Погода в Москве", labels: ["weather"] },
    { text: "天気予報", labels: ["japan"] },
    { text: "It is 42", labels: ["answers"] },
    { text: "", labels: ["empty"] },
  ];
  const { texts } = prepared(inputs, filterForSize(inputs.length));
  expect(texts.map(({ tokens, leftOut }) => leftOut ?? tokens.join(" "))).toEqual([
    "погода москве",
    "天気 予報",
    "no-words",
    "no-description",
  ]);
});

test("by default a common word goes only if no tag explains it", () => {
  const inputs = repeat(90, (index) => ({
    text: `${index % 2 ? "provides" : ""} ${["payment", "route", "song"][index % 3]}`,
    labels: [["payments", "maps", "music"][index % 3]],
  }));
  expect(prepared(inputs, filterForSize(90)).commonWords).toEqual(["provides"]);
});

test("the defaults never ask for more than the paper", () => {
  expect(filterForSize(15)).toMatchObject({ minApisPerWord: 1, minApisPerTag: 1 });
  expect(filterForSize(150_000)).toMatchObject({ minApisPerWord: 4, minApisPerTag: 20 });
});
