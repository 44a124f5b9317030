import { readTaggedApis } from "../graphs/apis.js";
import { readConcepts } from "../graphs/concepts.js";
import { besideEachOther, centreRows, normaliseRows } from "../maths/dense.js";
import type { Graphs } from "../store/graphs.js";
import { labelsInUse } from "../taxonomy/branches/label-use.js";
import { type TagSpace, tagSpace } from "../taxonomy/branches/tag-space.js";
import { embedderOf, readApiEmbeddings } from "./embeddings.js";
import { readWordSpace, readWordVectors } from "./word-profiles.js";

/** The space of these concepts, numbered in their order. Reads "catalogue", "themes", "concepts" and the setting "embeddings". */
export async function readTagSpace(graphs: Graphs, iris: readonly string[]): Promise<TagSpace> {
  const [apis, concepts] = await Promise.all([readTaggedApis(graphs), readConcepts(graphs)]);
  const [vectors, space] = [await readWordVectors(graphs), await readWordSpace(graphs)];
  const numbers = new Map(iris.map((iri, tag) => [iri, tag]));
  const labels = iris.map((iri) => concepts.labelOf(iri));
  const tagsOfApis = apis.map((api) => api.concepts.flatMap((iri) => numbers.get(iri) ?? []));
  const used = labelsInUse(labels, vectors, space.apis);
  const known = { apis: space.apis, labels: used.vectors };
  const embedded = { apis: await readApiEmbeddings(graphs), labels: await embedderOf(graphs)?.embed(labels) };
  for (const kind of ["apis", "labels"] as const) {
    const rows = embedded[kind];
    if (rows)
      known[kind] = normaliseRows(besideEachOther(known[kind], centreRows({ ...rows, values: rows.values.slice() })));
  }
  return tagSpace(labels, tagsOfApis, known, used.apisWithWordsOf);
}
