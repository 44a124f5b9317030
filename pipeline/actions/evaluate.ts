import { readTopicLabels } from "../graphs/topics.js";
import { withStages } from "../stages/runner/runner.js";
import type { Readable } from "../store/graphs.js";
import type { Project } from "../store/project.js";
import type { Comparison } from "../topics/comparison.js";
import { readComparison, readTrainingSet } from "../trained/topic-models.js";

/** OEL-LDA against SL-LDA and two controls, by label: the paper's Fig. 3 and Fig. 4. Undefined if there are no topics. */
export async function topicEvaluation(project: Readable): Promise<Comparison | undefined> {
  const graphs = await project.read();
  if (!graphs.has("topics") || (await readTrainingSet(graphs)).apis.length === 0) return undefined;
  const [comparison, labelOf] = await Promise.all([readComparison(graphs), readTopicLabels(graphs)]);
  return {
    ...comparison,
    topics: comparison.topics.map(labelOf),
    tags: comparison.tags.map((row) => ({
      ...row,
      tag: labelOf(row.tag),
      topic: labelOf(row.topic),
      bestMatch: labelOf(row.bestMatch),
    })),
  };
}

/** Brings the topics up to date, evaluates them, and keeps the figures in the project for queries. */
export async function evaluateTopics(project: Project): Promise<Comparison | undefined> {
  return topicEvaluation(await withStages(project, ["evaluation"]));
}
