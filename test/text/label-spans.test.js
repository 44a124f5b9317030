import { expect, test } from "vitest";
import { labelSpans } from "../../pipeline/text/label-spans.js";

test.each([
  [["Gadgets"], "A gadget, two GADGETS, no gadgetry", ["gadget", "GADGETS"]],
  [["Library", "Searches"], "Libraries to search", ["Libraries", "search"]],
  [["Art", "Business"], "Start smart arts businesses", ["arts", "businesses"]],
  [["Zip", "Zip Codes"], "A zipcode, a zip-code, a zip", ["zipcode", "zip-code", "zip"]],
  [["C++", "(a|b)"], "In C++11, C or (a|b)", ["C++", "(a|b)"]],
  [["Straße", "天気"], "Großstraße, Straße, 今日の天気です", ["Straße", "天気"]],
  [["", " ", "-"], "Any text", []],
])("%j in %j", (labels, text, expected) => {
  expect(labelSpans(labels)(text).map(({ start, end }) => text.slice(start, end))).toEqual(expected);
});
