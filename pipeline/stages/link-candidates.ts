import { writeCandidates } from "../graphs/links.js";
import { TOPIC_GRAPHS } from "../graphs/topics.js";
import type { Stage } from "./runner/stage.js";

const stage: Stage = {
  name: "link-candidates",
  title: "Linking concepts",
  when: "run",
  reads: ["concepts", "catalogue", "themes", "ontology", "dbpedia", "reference", ...TOPIC_GRAPHS.sl],
  settings: ["references"],
  writes: { "link-candidates": "named" },
  async compute({ graphs, output }) {
    if (!graphs.settings.references && !graphs.has("dbpedia") && !graphs.has("reference")) return;
    const [{ readLinkQuestions }, { proposeLinks }] = await Promise.all([
      import("../graphs/link-sources.js"),
      import("../linking/propose-links.js"),
    ]);
    const { concepts, lookups } = await readLinkQuestions(graphs);
    writeCandidates(output("link-candidates"), graphs.base, proposeLinks(concepts, lookups));
  },
};

export default stage;
