import { writeAssertion } from "../graphs/edges.js";
import { writePassage } from "../graphs/passages.js";
import { conceptIri } from "../rdf/iris.js";
import { tl } from "../rdf/vocabulary.js";
import { PROPOSAL_INPUTS } from "../trained/proposal-inputs.js";
import type { Stage } from "./runner/stage.js";

const stage: Stage = {
  name: "proposals",
  title: "Storing the proposals",
  when: "asked",
  ...PROPOSAL_INPUTS,
  writes: { proposals: "owner" },
  async compute({ graphs, output }) {
    const { explained, rankedCandidates } = await import("../trained/proposals/queue.js");
    const { base } = graphs;
    const graph = output("proposals");
    for (const candidate of await rankedCandidates(graphs, {})) {
      if (!candidate.kind || !candidate.parentIri) continue;
      const { kind, parentIri: parent, childIri: child = conceptIri(base, candidate.child), probability } = candidate;
      const assertion = writeAssertion(
        graph,
        base,
        { child, parent, kind, origin: "machine", probability },
        "proposed",
      );
      graph.text(assertion, tl("subjectLabel"), candidate.child).text(assertion, tl("objectLabel"), candidate.parent);
      for (const [index, passage] of (await explained(candidate)).evidence.entries()) {
        writePassage(graph, assertion, `${assertion}/passage-${index + 1}`, passage);
      }
    }
  },
};

export default stage;
