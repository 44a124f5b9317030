import { writeSynonyms } from "../graphs/spellings.js";
import type { Stage } from "./runner/stage.js";

/** It also fills the cache, so that the first search after a run does not wait for the model. */
const stage: Stage = {
  name: "embeddings",
  title: "Embedding the APIs",
  when: "run",
  isOn: ({ embeddings }) => embeddings !== undefined,
  reads: ["catalogue", "spellings"],
  settings: ["embeddings"],
  writes: { "near-synonyms": "named" },
  async compute({ graphs, output }) {
    const { readApiEmbeddings } = await import("../trained/embeddings.js");
    const { findNearSynonyms } = await import("../trained/near-synonyms.js");
    await readApiEmbeddings(graphs);
    writeSynonyms(output("near-synonyms"), await findNearSynonyms(graphs), graphs.base);
  },
};

export default stage;
