import fc from "fast-check";
import { expect, test } from "vitest";
import { plainLabel, plainText } from "../../pipeline/catalogue/plain-text.js";

test.each([
  ['<p>One<br>two &amp; <a href="https://example.org">th</a>ree</p>', "One\ntwo & three"],
  ["&lt;b&gt;Bold&lt;/b&gt; caf&amp;eacute;&nbsp;&#8364;", "Bold café €"],
  ["<fullname>Queue</fullname> [[Demo]](https://example.org)", "Queue [Demo]"],
  ["a<style>p { color: red }</style><!-- note --><script>run()</script>b", "a b"],
  [
    "## Use\n\n- **Fast** [maps](https://example.org/a_(b)) ![logo](a.png)\n```js\ncode()\n```\n`GET` it",
    "Use\nFast maps\nGET it",
  ],
  ["Sends texts.\\n\\nIt has:\\n- replies", "Sends texts.\nIt has:\nreplies"],
  ["\x1b[32mgreen\x1b[0m", "green"],
  ["\x1b[32m[green](https://example.org/)\x1b[0m", "green"],
])("%j loses its markup", (marked, plain) => expect(plainText(marked)).toBe(plain));

test.each([
  "Returns List<String> if a < b and c > d",
  "Send <your key> to <a phone number>",
  "AT&T and R&D, ?a=1&copy=2",
  "snake_case_name, 2 * 3 * 4 and C# #1",
  "C:\\new\\table",
])("%j only looks like markup", (text) => expect(plainText(text)).toBe(text));

test("cleaning twice changes nothing, so that an export reads back", () => {
  const pieces = [
    "<b>",
    "</b>",
    "&amp;",
    "&lt;",
    "*",
    "**",
    "_",
    "`",
    "# ",
    "- ",
    "\n",
    " ",
    "a",
    "[x]",
    "(y)",
    "amp;",
  ];
  const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((parts) => parts.join(""));
  const isStable = (text) => [plainText, plainLabel].every((clean) => clean(clean(text)) === clean(text));
  fc.assert(fc.property(texts, isStable), { seed: 8, numRuns: 3000 });
});
