import { compareText, tally } from "../collections.js";
import { readTaggedApis } from "../graphs/apis.js";
import { readConcepts } from "../graphs/concepts.js";
import { checked, wholeNumber } from "../ranges.js";
import type { Readable } from "../store/graphs.js";
import { clusterLabels, type Merge } from "../taxonomy/clustering.js";
import { LabelMatrices } from "../taxonomy/label-matrices.js";

export interface Dendrogram {
  /** The commonest first. */
  labels: { iri: string; label: string; uses: number }[];
  /** Each comes after the merges that it builds on. Tags that never meet stay apart, so there may be several trees. */
  merges: Merge[];
}

/** Fig. 2 of the OEL-LDA paper: the `top` commonest tags, clustered by the APIs that they share. */
export async function dendrogram(project: Readable, { top = 100 }: { top?: number } = {}): Promise<Dendrogram> {
  checked(wholeNumber(), top, "top");
  const graphs = await project.read();
  const [apis, concepts] = await Promise.all([readTaggedApis(graphs), readConcepts(graphs)]);
  const labels = [...tally(apis.flatMap((api) => api.concepts))]
    .map(([iri, uses]) => ({ iri, label: concepts.get(iri)?.label ?? iri, uses }))
    .sort((a, b) => b.uses - a.uses || compareText(a.iri, b.iri))
    .slice(0, top);
  const numberOf = new Map(labels.map(({ iri }, label) => [iri, label]));
  const lists = apis.map((api) => api.concepts.flatMap((iri) => numberOf.get(iri) ?? []));
  return { labels, merges: clusterLabels(new LabelMatrices(lists, labels.length)) };
}
