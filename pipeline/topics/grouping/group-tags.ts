import { CoherenceScorer } from "../coherence.js";
import type { Corpus } from "../corpus.js";
import type { TopicModel } from "../model.js";
import { tagAffinity } from "./affinity.js";
import { type Family, familiesOf, type TagRelations } from "./families.js";
import { type Group, type JoinRules, joinFamilies } from "./join.js";
import { predictedCoherence, refineGroups, tagsOf } from "./refine.js";

/** A topic with more than this share of the tags swallows the catalogue, unless few topics were asked for. */
const LARGEST_SHARE = 0.2;
/** A group with less than this part of a fair share of the words is too light for a topic. */
const LIGHTEST_SHARE = 1 / 8;

/** Grows as the square root, through the paper's 26 topics for 133 tags. */
function defaultTopicCount(tagCount: number): number {
  return Math.min(tagCount, Math.round(26 * Math.sqrt(tagCount / 133)));
}

/** Sorts the tags of an SL-LDA model into the groups that become OEL-LDA's labels. */
export function groupTags(corpus: Corpus, model: TopicModel, relations: TagRelations, topics?: number): Group[] {
  const tagCount = model.labels.length;
  const count = topics ?? defaultTopicCount(tagCount);
  const mostTags = Math.max(LARGEST_SHARE * tagCount, (2 * tagCount) / count, 5);
  const families = familiesOf(relations, model.sizes, { least: topics ?? 0, mostTags });
  if (families.length <= count) return families.map((family) => [family]);

  // Weighing by the words explained, not by APIs, keeps facets such as countries from naming a topic.
  const weights = new Float64Array(tagCount);
  for (const { top, tags } of families) for (const tag of tags) weights[top] += model.sizes[tag];
  const leastWeight = 1 + (LIGHTEST_SHARE * model.sizes.reduce((sum, size) => sum + size, 0)) / count;
  const refuses = ({ tags }: Family, name: number): boolean =>
    tags.some((tag) => relations.rejected[tag].includes(name));
  const rules: JoinRules = {
    weightOf: ({ top }) => (1 + weights[top]) / leastWeight,
    arrange: (members) => members.sort((a, b) => weights[b.top] - weights[a.top] || a.top - b.top),
    allows: (group) =>
      tagsOf(group).length <= mostTags && !group.slice(1).some((family) => refuses(family, group[0].top)),
  };
  const affinity = tagAffinity(corpus);
  const joined = joinFamilies(families, affinity, count, rules);
  return refineGroups(joined, affinity, rules, predictedCoherence(model, new CoherenceScorer(corpus)));
}
