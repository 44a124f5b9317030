import { expect, test } from "vitest";
import { auditTags } from "../../pipeline/suggest/audit.js";
import { Lineage } from "../../pipeline/suggest/lineage.js";
import { plantedApis, trained } from "./planted.js";

function findingsFor(apis, { parents = {}, isConfirmed = () => false, areDistinct = () => false } = {}) {
  const { tagging, suggester } = trained(apis);
  const labels = tagging.labels.flat();
  const above = labels.map((label) => (parents[label] ? [labels.indexOf(parents[label])] : []));
  const scores = apis.map((_, api) => suggester.assess(api));
  const findings = auditTags({ tagging, lineage: new Lineage(above, tagging.tags), scores, isConfirmed, areDistinct });
  return findings.map(({ kind, tag, api, into }) => [kind, labels[tag], api ?? labels[into] ?? []].flat().join(" "));
}

const clean = () => plantedApis(300, { words: 6 });

test("a well-tagged catalogue has no findings", () => {
  expect(findingsFor(clean())).toEqual([]);
});

test("a swapped tag is both wrong and missing, until a person confirms it", () => {
  const apis = clean();
  apis[0].tags = ["Music"];
  expect(findingsFor(apis).sort()).toEqual(["missing Weather 0", "wrong Music 0"]);
  expect(findingsFor(apis, { isConfirmed: () => true })).toEqual(["missing Weather 0"]);
});

test("one subject under two tags is the first finding, unless they are related or were kept apart", () => {
  const apis = clean().map((api, index) => (index % 15 === 3 ? { ...api, tags: ["Inns"] } : api));
  expect(findingsFor(apis)[0]).toBe("synonyms Inns Hotels");
  expect(findingsFor(apis, { areDistinct: () => true })).not.toContain("synonyms Inns Hotels");
  expect(findingsFor(apis, { parents: { Inns: "Hotels" } })).not.toContain("synonyms Inns Hotels");
});

test("a tag on half the APIs is broad, and gains more than a rare one", () => {
  const apis = clean().map((api, index) => (index % 2 ? { ...api, tags: [...api.tags, "Web"] } : api));
  apis[0].tags.push("Oddity");
  expect(findingsFor(apis).filter((finding) => /^(broad|rare)/.test(finding))).toEqual(["broad Web", "rare Oddity"]);
});
