import { expect, test } from "vitest";
import { singular } from "../../pipeline/text/singular.js";

const PLURALS = `maps:map apis:api cities:city movies:movie pies:pie boxes:box searches:search caches:cache beaches:beach
  classes:class databases:database analyses:analysis wolves:wolf knives:knife olives:olive archives:archive shoes:shoe
  potatoes:potato photos:photo buses:bus viruses:virus houses:house women:woman mice:mouse menus:menu larvae:larva
  taxis:taxi wikis:wiki plateaus:plateau statuses:status cheeses:cheese topics:topic`;

test.each(PLURALS.split(/\s+/).map((entry) => entry.split(":")))("%s is the plural of %s", (plural, expected) => {
  expect(singular(plural)).toBe(expected);
});

test.each("news species sms status analysis axis business analytics saas specimen nucleus music".split(" "))(
  "%s stays as it is",
  (word) => expect(singular(word)).toBe(word),
);
