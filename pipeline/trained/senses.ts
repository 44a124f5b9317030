import { centreRows, type DenseRows, denseRows, meanRow } from "../maths/dense.js";
import type { Graphs } from "../store/graphs.js";
import { apiPassage, embedderOf, readApiEmbeddings } from "./embeddings.js";

/** Sentence vectors less the mean of the APIs', since all APIs are alike in being APIs. */
export interface SenseSpace {
  apis: DenseRows;
  /** Nothing is kept of these texts. */
  ofTexts(texts: readonly { name?: string; description: string }[]): Promise<DenseRows>;
  ofConcepts(concepts: readonly { label: string; definition?: string }[]): Promise<DenseRows>;
}

/** The mean of a few APIs is their subject, which must not be taken away. */
const PRIOR_APIS = 10;

/** Undefined unless the project names a model. Reads "catalogue" and the setting "embeddings". */
export function readSenseSpace(graphs: Graphs): Promise<SenseSpace | undefined> {
  return graphs.remember("sense-space", { reads: ["catalogue"], settings: ["embeddings"] }, async (inputs) => {
    const [embedder, apis] = [embedderOf(inputs), await readApiEmbeddings(inputs)];
    if (!embedder || !apis) return undefined;
    const mean = meanRow(apis);
    mean.values = mean.values.map((value) => (value * apis.height) / (apis.height + PRIOR_APIS));
    const centred = (rows: DenseRows) => centreRows(rows, apis.height ? mean : denseRows(1, rows.width));
    return {
      apis: centred({ ...apis, values: apis.values.slice() }),
      ofTexts: async (texts) => centred(await embedder.embed(texts.map(apiPassage), { keep: false })),
      async ofConcepts(concepts) {
        // A bare word is far from every description. Worded as an API, it lies among them.
        const passages = concepts.map(({ label, definition }) =>
          apiPassage({ description: definition ? `${label} API. ${definition}` : `${label} API` }),
        );
        return centred(await embedder.embed(passages));
      },
    };
  });
}
