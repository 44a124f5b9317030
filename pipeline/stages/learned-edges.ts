import { writeAssertion } from "../graphs/edges.js";
import { readVocabulary } from "../graphs/vocabularies.js";
import { TAG_EVIDENCE_INPUTS, UNDECIDED } from "../trained/proposal-inputs.js";
import type { Stage } from "./runner/stage.js";

const stage: Stage = {
  name: "learned-edges",
  title: "Learning the hierarchy",
  when: "run",
  reads: TAG_EVIDENCE_INPUTS.reads,
  settings: [...TAG_EVIDENCE_INPUTS.settings, "grow"],
  writes: { "learned:tags": "named" },
  preparations: [
    {
      name: "word-space",
      reads: ["catalogue"],
      setUp: async (graphs) => (await import("../trained/word-profiles.js")).readWordVectors(graphs),
      fillCache: async (graphs) => (await import("../trained/word-profiles.js")).readWordSpace(graphs),
    },
    {
      name: "tag-evidence all",
      ...UNDECIDED,
      // With an imported hierarchy, the settings decide which evidence is wanted, if any.
      isWanted: async (graphs) => (await readVocabulary(graphs, "ontology")).edges.length === 0,
      setUp: async (graphs) => (await import("../trained/tag-evidence.js")).readUndecidedConcepts(graphs, "all"),
      fillCache: async (graphs) => (await import("../trained/tag-evidence.js")).tableOf(graphs, "all"),
    },
  ],
  async compute({ graphs, output, note }) {
    const { grow, closedVocabulary } = graphs.settings;
    const { terms, edges } = await readVocabulary(graphs, "ontology");
    const listed = new Set(terms.map(({ iri }) => iri));
    // The user-less mode is the one way to ask for machine edges in a curated hierarchy, and it names their probability.
    const floor = edges.length > 0 ? (grow ?? 1) : 0;
    if (floor === 1) note("The imported hierarchy is left as it is. `tagloom proposals` lists what could join it.");
    if (floor === 1 && (closedVocabulary || !graphs.has("catalogue"))) return;

    const [{ confidentEdges }, { estimates }, { readTagEvidence }] = await Promise.all([
      import("../learner/confident-edges.js"),
      import("../learner/logistic.js"),
      import("../trained/tag-evidence.js"),
    ]);
    const tables = await readTagEvidence(graphs, floor === 1 ? "in use" : "all");
    const pairs = tables.flatMap(({ table, weights }) => estimates(table, weights));
    for (const { child, parent, probability } of confidentEdges(pairs, floor === 1 ? [] : edges)) {
      if (closedVocabulary && !listed.has(child)) continue;
      if ((listed.has(child) || listed.has(parent)) && probability <= floor) continue;
      writeAssertion(output("learned:tags"), graphs.base, {
        child,
        parent,
        probability,
        kind: "broader",
        origin: "machine",
      });
    }
  },
};

export default stage;
