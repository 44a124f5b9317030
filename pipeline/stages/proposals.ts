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
    const [{ IsAQuestions }, { explained }, { LEARNERS }] = await Promise.all([
      import("../trained/proposals/is-a.js"),
      import("../trained/proposals/proposal.js"),
      import("../trained/learning.js"),
    ]);
    const { base } = graphs;
    const graph = output("proposals");
    const questions = new IsAQuestions(
      graphs,
      "logistic",
      (_child, _parent, chance) => chance > LEARNERS.logistic.threshold,
    );
    for (const question of [...(await questions.ofTags()), ...(await questions.ofTexts())].filter(
      ({ isOpen }) => isOpen,
    )) {
      const proposal = await explained(question);
      const {
        kind = "broader",
        parentIri: parent = "",
        childIri: child = conceptIri(base, proposal.child),
        probability,
      } = proposal;
      const assertion = writeAssertion(
        graph,
        base,
        { child, parent, kind, origin: "machine", probability },
        "proposed",
      );
      graph.text(assertion, tl("subjectLabel"), proposal.child).text(assertion, tl("objectLabel"), proposal.parent);
      for (const [index, passage] of proposal.evidence.entries()) {
        writePassage(graph, assertion, `${assertion}/passage-${index + 1}`, passage);
      }
    }
  },
};

export default stage;
