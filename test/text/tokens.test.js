import fc from "fast-check";
import { expect, test } from "vitest";
import { dropStopWords } from "../../pipeline/text/drop-stop-words.js";
import { numberTexts, wordsOf } from "../../pipeline/text/numbered-texts.js";
import { stem } from "../../pipeline/text/stem.js";
import { tokenize } from "../../pipeline/text/tokens.js";

test.each([
  ["Real-time maps, in 3D!", ["real", "time", "maps", "in", "3d"]],
  ["C, C++ and C#; a#b", ["c", "c++", "and", "c#", "a", "b"]],
  ["See https://example.org/a?b=c or www.example.org today", ["see", "or", "today"]],
  ["Conﬁgure Acme™ l’été İzmir", ["configure", "acme", "l", "été", "izmir"]],
  ["Погода в Москве", ["погода", "в", "москве"]],
  ["मौसम की जानकारी", ["मौसम", "की", "जानकारी"]],
  ["天気予報のAPI", ["天気", "予報", "の", "api"]],
  ["", []],
])("tokenizes %j", (text, tokens) => {
  expect(tokenize(text)).toEqual(tokens);
});

test("the ASCII path and the general path agree", () => {
  fc.assert(
    fc.property(fc.string(), (text) => {
      expect(tokenize(`${text} é`)).toEqual([...tokenize(text), "é"]);
    }),
    { seed: 1 },
  );
});

function withoutStopWords(texts) {
  const kept = dropStopWords(numberTexts(texts));
  return texts.map((_, text) => wordsOf(kept, text));
}

test("numbered texts give back the words of each text", () => {
  fc.assert(
    fc.property(fc.array(fc.string({ unit: fc.constantFrom("a", "b", " ", "天", "ﷺ") })), (texts) => {
      const numbered = numberTexts(texts);
      expect(texts.map((_, text) => wordsOf(numbered, text))).toEqual(texts.map(tokenize));
    }),
    { seed: 1 },
  );
});

test("each text loses the stop words of its own language only", () => {
  const texts = [
    "Die Daten der Stadt und des Landes sind für alle frei",
    "Fahrplan der Bahn",
    "Roll a die and tag the war photos",
  ];
  expect(withoutStopWords(texts)).toEqual([
    ["daten", "stadt", "landes", "frei"],
    ["fahrplan", "bahn"],
    ["roll", "die", "tag", "war", "photos"],
  ]);
});

test("inflections share a stem", () => {
  expect(["blogs", "blogging", "blogs"].map(stem)).toEqual(["blog", "blog", "blog"]);
});

test("a short text loses its stop words where its script names its language", () => {
  expect(withoutStopWords(["天气 和 温度", "天気 の 予報"])).toEqual([
    ["天气", "温度"],
    ["天気", "予報"],
  ]);
});
