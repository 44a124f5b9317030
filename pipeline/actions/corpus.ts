import { readTopicLabels } from "../graphs/topics.js";
import type { Readable } from "../store/graphs.js";
import { preprocessApis } from "../trained/topic-models.js";

export interface CorpusDocument {
  id: string;
  tokens: string[];
  labels: string[];
}

/** The documents that the topics are trained on, after preprocessing, with SL-LDA's labels. */
export async function corpus(project: Readable): Promise<CorpusDocument[]> {
  const graphs = await project.read();
  const [{ apis, texts }, labelOf] = await Promise.all([preprocessApis(graphs), readTopicLabels(graphs)]);
  return texts.flatMap(({ tokens, labels, leftOut }, index) =>
    leftOut ? [] : [{ id: apis[index].id, tokens, labels: labels.map(labelOf) }],
  );
}
