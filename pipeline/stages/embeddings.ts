import type { Stage } from "./runner/stage.js";

/** It only fills the cache, so that the first search after a run does not wait for the model. */
const stage: Stage = {
  name: "embeddings",
  title: "Embedding the APIs",
  when: "run",
  isOn: ({ embeddings }) => embeddings !== undefined,
  reads: ["catalogue"],
  settings: ["embeddings"],
  writes: {},
  async compute({ graphs }) {
    const { readApiEmbeddings } = await import("../trained/embeddings.js");
    await readApiEmbeddings(graphs);
  },
};

export default stage;
