import fc from "fast-check";
import { expect, test } from "vitest";
import { paragraphsOf, sentencesAround, trimmed } from "../../pipeline/web/documents/passages.js";

const TEXT = "A title\n\nCats purr. A wrapped\nline goes on. Dogs bark.";
const textOf = ({ start, end }) => TEXT.slice(start, end);
const spanOf = (phrase) => ({ start: TEXT.indexOf(phrase), end: TEXT.indexOf(phrase) + phrase.length });

test.each([
  ["title", "A title"],
  ["Cats", "Cats purr."],
  ["line", "A wrapped\nline goes on."],
  ["on. Dogs", "A wrapped\nline goes on. Dogs bark."],
])("the passage of %j is %j", (phrase, passage) => {
  expect(textOf(sentencesAround(TEXT, spanOf(phrase)))).toBe(passage);
});

test("a selection loses the spaces at its ends", () => {
  expect(textOf(trimmed(TEXT, spanOf(" wrapped\n")))).toBe("wrapped");
});

test("paragraphs cover a text exactly", () => {
  const property = fc.property(fc.string({ unit: fc.constantFrom("a", " ", "\n", "😀") }), (text) => {
    expect(
      paragraphsOf(text)
        .map(({ start, end }) => text.slice(start, end))
        .join(""),
    ).toBe(text);
  });
  fc.assert(property, { seed: 7 });
});
