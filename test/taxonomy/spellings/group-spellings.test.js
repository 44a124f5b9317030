import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { openWordNet } from "../../../pipeline/taxonomy/references/wordnet.js";
import { abbreviates, baseForm, isOneSlipApart } from "../../../pipeline/taxonomy/spellings/forms.js";
import { groupSpellings } from "../../../pipeline/taxonomy/spellings/group-spellings.js";

const wordNet = openWordNet();
const SUBJECTS = {
  reading: "novel author publisher isbn chapter cover edition reader shelf",
  lodging: "room guest night stay reserve arrival suite vacancy reception",
  writing: "post comment draft theme article feed permalink trackback editor",
  selling: "lead pipeline deal prospect quota opportunity salesperson territory funnel",
  rain: "forecast wind humidity pressure storm radar snow temperature cloud",
  signing: "login token session password credential factor identity permission scope",
};

/** Rows of tag, subject and count become APIs whose descriptions each use two thirds of the subject's words. */
function catalogue(...rows) {
  let serial = 0;
  return [...rows, ["weather", "rain", 3]].flatMap(([tag, subject, count = 2]) =>
    Array.from({ length: count }, () => {
      serial++;
      const words = SUBJECTS[subject].split(" ").filter((_, at) => (at + serial) % 3 > 0);
      return { tags: [tag], description: words.join(" ") };
    }),
  );
}

const groupOf = (tag, apis, options) =>
  groupSpellings(apis, { wordNet, ...options }).groups.find((group) => group.includes(tag));

describe("groupSpellings", () => {
  it.each([
    ["Project Management", "ProjectManagement"],
    ["e-mail", "Emails"],
    ["libraries", "Library"],
    ["organization", "organisations"],
    ["blogging", "blog"],
    ["insurance", "insurnace"],
    ["philosophy", "filosofy"],
    ["search engine optimization", "SEO"],
    ["Internet of Things", "IoT"],
    ["fleet management", "fleet mgmt"],
    ["television", "tv"],
    ["education", "edu"],
    ["images", "img"],
    ["SDKs", "SDK"],
    ["PAYMENTS", "payment"],
    ["load balancing", "load balancer"],
    ["telecommunications", "telecom"],
  ])("merges %s and %s when they are used alike", (common, rare) => {
    expect(groupOf(rare, catalogue([common, "writing", 4], [rare, "writing"]))).toEqual([common, rare]);
  });

  it.each([
    ["books", "booking"],
    ["customer relationship management", "CRM"],
    ["universe", "university"],
  ])("keeps %s and %s apart when they are used differently", (first, second) => {
    expect(groupOf(first, catalogue([first, "reading", 4], [second, "lodging", 4]))).toEqual([first]);
  });

  it.each([
    ["C", "C++"],
    ["C++", "C#"],
    ["HTML", "HTML5"],
    ["OAuth 1.0", "OAuth 2.0"],
    ["java", "javascript"],
    ["books", "ebooks"],
    ["parking", "parsing"],
    ["contacts", "contracts"],
    ["iPad", "iPod"],
    ["vitest", "vite"],
    ["colorspace", "css"],
    ["career", "car"],
    ["care", "cars"],
    ["HTTP", "HTTPS"],
    ["AI", "AIS"],
    ["Exchange", "Exchange Rates"],
    ["Domain Names", "DNS"],
    ["3D Design", "3D"],
    ["Timberlands", "Timber"],
    ["Atmosphere", "ATM"],
    ["Storms", "SCORM"],
    ["Transcriptional regulatory elements", "trans-regulatory elements"],
  ])("keeps %s and %s apart even when they are used alike", (first, second) => {
    expect(groupOf(first, catalogue([first, "selling", 5], [second, "selling", 3]))).toEqual([first]);
  });

  it.each([
    ["documents", "docs"],
    ["database", "db"],
  ])("merges %s and %s when use agrees and the descriptions write it in full", (full, short) => {
    const apis = catalogue([full, "writing", 8], [short, "writing", 6], ["hotels", "lodging", 9]).map((api) =>
      [full, short].includes(api.tags[0]) ? { ...api, description: `${full} ${api.description}` } : api,
    );
    expect(groupOf(short, apis)).toEqual([full, short]);
  });

  const saying = (words, apis) =>
    apis.map((api) => ({ ...api, description: `${words[api.tags[0]] ?? ""} ${api.description}` }));

  it.each([
    ["Security", "Securities"],
    ["Customers", "Customs"],
    ["Archives", "Archived"],
    ["Space", "Spaces"],
  ])("does not merge %s and %s on one API that is about something else", (common, rare) => {
    const apis = saying({ [common]: common, [rare]: rare }, catalogue([common, "signing", 9], [rare, "selling", 1]));
    expect(groupOf(rare, apis)).toEqual([rare]);
  });

  it("learns from descriptions that a tag in lower case is an initialism", () => {
    const apis = catalogue(["http", "signing", 4], ["https", "signing"], ["sdk", "writing", 4], ["sdks", "writing"]);
    const { groups } = groupSpellings(saying({ https: "Over HTTPS.", sdks: "Our SDKs." }, apis), { wordNet });
    expect(groups).toEqual(expect.arrayContaining([["https"], ["sdk", "sdks"]]));
  });

  it("merges an acronym with its well-used long form, though rare tags have the same initials", () => {
    const rows = [
      ["AI", 9],
      ["Artificial Intelligence", 6],
      ["Agent Infrastructure", 1],
      ["App Insights", 1],
    ];
    const apis = catalogue(...rows.map(([tag, count]) => [tag, "writing", count]), ["hotels", "lodging", 9]);
    const mentions = Object.fromEntries(rows.map(([tag]) => [tag, "AI"]));
    expect(groupOf("AI", saying(mentions, apis))).toEqual(["AI", "Artificial Intelligence"]);
  });

  it("only proposes two initials that nothing but use bears out", () => {
    const apis = catalogue(["Machine Learning", "writing", 6], ["ML", "writing", 4], ["hotels", "lodging", 9]);
    const { groups, likelySynonyms } = groupSpellings(apis, { wordNet });
    expect(groups).toContainEqual(["ML"]);
    expect(likelySynonyms).toMatchObject([{ spelling: "ML", other: "Machine Learning" }]);
  });

  it("takes an API with both forms of a word as no sign that they are one", () => {
    const apis = catalogue(["Data Protection", "signing", 6], ["hotels", "lodging", 6]);
    apis[0].tags.push("DataProtect");
    expect(groupOf("DataProtect", apis)).toEqual(["DataProtect"]);
  });

  it("does not propose two dictionary words for their stem alone", () => {
    const options = { wordNet, knownLabels: [["Animals"]] };
    expect(groupSpellings(catalogue(["Animation", "writing"]), options).likelySynonyms).toEqual([]);
  });

  it("sorts a catalogue of a dozen APIs, with or without WordNet", () => {
    const apis = catalogue(
      ["blog", "writing"],
      ["Blogs", "writing", 1],
      ["blogging", "writing", 1],
      ["books", "reading"],
      ["booking", "lodging"],
    );
    for (const options of [{}, { wordNet }]) {
      expect(groupSpellings(apis, options).groups).toEqual([
        ["weather"],
        ["blog", "Blogs", "blogging"],
        ["booking"],
        ["books"],
      ]);
    }
  });

  it.each([
    [
      "the descriptions use its singular",
      (apis) => apis.map((api) => ({ ...api, description: `${api.description} hotel hostel` })),
      12,
    ],
    ["an API has both tags", (apis) => [...apis, { tags: ["Hotels", "Hostels"], description: "" }], 12],
    ["there are too few APIs to tell", (apis) => apis, 3],
  ])("takes no look-alike for a typo, without a dictionary, when %s", (_, change, uses) => {
    const apis = change(catalogue(["Hotels", "lodging", uses], ["Hostels", "lodging", 1]));
    expect(groupSpellings(apis).groups).toContainEqual(["Hostels"]);
  });

  it("merges a typo of a well-used tag in a language that WordNet lacks", () => {
    const apis = catalogue(
      ["Unterkunft", "lodging", 12],
      ["Unterkunf", "lodging", 1],
      ["Bücher", "reading", 12],
      ["Blog", "writing", 12],
    );
    expect(groupOf("Unterkunf", apis)).toEqual(["Unterkunft", "Unterkunf"]);
  });

  it("does not let a rare form bridge two tags that differ", () => {
    const apis = catalogue(["books", "reading", 6], ["booking", "lodging", 6], ["book", "lodging", 1]);
    expect(groupOf("books", apis)).not.toContain("booking");
  });

  it("puts a merge that is less than certain to a reviewer as well", () => {
    const apis = catalogue(
      ["blogging", "writing", 3],
      ["blog", "writing", 1],
      ["Hotels", "lodging", 4],
      ["hotel", "lodging", 3],
    );
    const { likelySynonyms } = groupSpellings(apis, { wordNet });
    expect(likelySynonyms).toMatchObject([{ spelling: "blog", other: "blogging", merged: true }]);
  });

  it("proposes synonyms, and never merges them", () => {
    const { groups, likelySynonyms } = groupSpellings(catalogue(["movies", "reading", 5], ["film", "reading", 4]), {
      wordNet,
    });
    expect(groups).toContainEqual(["film"]);
    expect(likelySynonyms).toMatchObject([{ spelling: "film", other: "movies", reason: "a synonym in WordNet" }]);
  });

  it("leaves a short form that fits two tags for review", () => {
    const apis = catalogue(["authentication", "signing", 6], ["authorization", "signing", 6], ["auth", "signing", 3]);
    expect(groupOf("auth", apis)).toEqual(["auth"]);
    expect(groupSpellings(apis, { wordNet }).likelySynonyms.map(({ spelling }) => spelling)).toContain("auth");
  });

  it("joins tags to known labels, and never two known concepts", () => {
    const apis = catalogue(
      ["hotels", "lodging", 3],
      ["inn", "lodging"],
      ["glasses", "reading"],
      ["glass", "reading"],
      ["polish", "selling"],
      ["Polish", "selling"],
    );
    const knownLabels = [["Hotel", "Inn"], ["Glass"], ["Glasses"], ["Polish"], ["polish"], ["Unused"]];
    const groups = groupSpellings(apis, { knownLabels }).groups;
    expect(groups).toHaveLength(6);
    expect(groups).toContainEqual(["hotels", "inn", "Hotel", "Inn"]);
    expect(groups).toContainEqual(["glasses", "Glasses"]);
    expect(groups).toContainEqual(["polish"]);
  });

  it("puts every tag in exactly one group", () => {
    const tag = fc.oneof(fc.stringMatching(/^[abAs +#-]{1,7}$/), fc.string({ unit: "grapheme", minLength: 1 }));
    const api = fc.record({ tags: fc.uniqueArray(tag, { maxLength: 4 }), description: fc.lorem() });
    const property = fc.property(fc.array(api), (apis) => {
      const { groups, likelySynonyms } = groupSpellings(apis, { wordNet });
      expect(groups.flat().sort()).toEqual([...new Set(apis.flatMap(({ tags }) => tags))].sort());
      for (const { probability } of likelySynonyms) expect(probability).toBeLessThan(1);
    });
    fc.assert(property, { seed: 1, numRuns: 50 });
  });
});

describe("forms", () => {
  it("knows slips, short forms and regional spellings", () => {
    expect(
      ["secuirty", "securty", "securrity", "insecurity", "security"].map((word) => isOneSlipApart(word, "security")),
    ).toEqual([true, true, true, false, true]);
    expect(["gov", "govt", "gvt", "gone", "ovt"].map((word) => abbreviates(word, "government"))).toEqual([
      true,
      true,
      true,
      false,
      false,
    ]);
    expect(["colours", "centres", "catalogue", "tour"].map(baseForm)).toEqual(["color", "center", "catalog", "tour"]);
  });
});
