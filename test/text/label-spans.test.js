import { expect, test } from "vitest";
import { labelSpans } from "../../pipeline/text/label-spans.js";

test.each([
  [["Gadgets"], "A gadget, two GADGETS, no gadgetry", ["gadget", "GADGETS"]],
  [["Library", "Searches"], "Libraries to search", ["Libraries", "search"]],
  [["Art", "Business"], "Start smart arts businesses", ["arts", "businesses"]],
  [["Zip", "Zip Codes"], "A zipcode, a zip-code, a zip", ["zipcode", "zip-code", "zip"]],
  [["C++", "(a|b)"], "In C++, C or C#", ["C++"]],
  [["Community", "Books", "Policy"], "A communication tool for booking the police", []],
  [["Health & Fitness", "FileSharing"], "health and fitness, file sharing", ["health and fitness", "file sharing"]],
  [["Sale", "Point of Sale"], "A point of sale. Sales. The point. Of sale", ["point of sale", "Sales", "sale"]],
  [["IT", "e-mail", "eCommerce"], "It is IT, by Email or e-commerce", ["IT", "Email", "e-commerce"]],
  [["Straße", "天気"], "Großstraße, Straße, 今日の天気です", ["Straße", "天気"]],
  [["", " ", "-"], "Any text", []],
])("%j in %j", (labels, text, expected) => {
  expect(labelSpans(labels)(text).map(({ start, end }) => text.slice(start, end))).toEqual(expected);
});
