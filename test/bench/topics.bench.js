import { corpus } from "../../dist/actions/corpus.js";
import { openProject } from "../../dist/store/project.js";
import { trainLabeledLda } from "../../dist/topics/labeled-lda.js";

export default async function (bench) {
  const documents = await corpus(openProject(bench.projectFolder));
  const train = (feature, options, repeat) =>
    bench.warm(feature, "library", () => trainLabeledLda(documents, options), { repeat });
  await train("train SL-LDA to convergence", {}, 3);
  await train("train SL-LDA, 1000 sweeps", { tolerance: 0 }, 1);
  await train("train SL-LDA, 1000 sweeps on one thread", { tolerance: 0, threads: 1 }, 1);

  const model = await trainLabeledLda(documents);
  await bench.warm("infer the topics of 1000 texts", "library", () => {
    for (let index = 0; index < 1000; index++) model.infer(documents[index % documents.length].tokens);
  });
  await bench.command("topics", ["topics"], { repeat: 3 });
  await bench.command("evaluate", ["evaluate"]);
}
