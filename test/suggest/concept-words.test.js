import { expect, test } from "vitest";
import { withoutExclusions } from "../../pipeline/suggest/scheme/concept-words.js";

test.each([
  ["Lets travellers see timetables.", "Lets travellers see timetables."],
  ["Loans, including but not limited to mortgages.", "Loans, including but not limited to mortgages."],
  ["Covers not only songs but podcasts.", "Covers not only songs but podcasts."],
  ["Card payments, not bank transfers. Refunds too.", "Card payments Refunds too."],
  ["All lodging except campsites.", "All lodging"],
  ["Lodging (excluding campsites)", "Lodging ("],
  ["Songs. Podcasts and radio are not covered.", "Songs."],
  ["Songs; podcasts are excluded.", "Songs;"],
  ["Songs. For podcasts see Radio. See also Lyrics. For talks, use Speech.", "Songs."],
  ["Songs. Podcasts: see Radio.", "Songs."],
])("a note keeps what it includes: %s", (note, kept) => {
  expect(withoutExclusions(note).trim()).toBe(kept);
});
