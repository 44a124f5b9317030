import { conceptIri } from "../store/rdf/iris.js";
import { oa, tl } from "../store/rdf/vocabulary.js";
import { writeAssertion } from "./models/edges.js";
import { PROPOSAL_INPUTS } from "./models/proposal-inputs.js";
import type { Stage } from "./runner/stage.js";

const stage: Stage = {
  name: "proposals",
  title: "Storing the proposals",
  when: "asked",
  ...PROPOSAL_INPUTS,
  writes: { proposals: "owner" },
  async compute({ graphs, output }) {
    const { explained, rankedCandidates } = await import("./actions/proposals.js");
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
      for (const [index, { document, quote, start }] of (await explained(candidate)).evidence.entries()) {
        const note = `${assertion}/passage-${index + 1}`;
        const [target, selector] = [`${note}-target`, `${note}-quote`];
        graph.link(assertion, tl("evidence"), note).type(note, oa("Annotation")).link(note, oa("hasBody"), assertion);
        graph
          .link(note, oa("hasTarget"), target)
          .link(target, oa("hasSource"), document)
          .link(target, oa("hasSelector"), selector);
        graph
          .type(selector, oa("TextQuoteSelector"))
          .text(selector, oa("exact"), quote)
          .integer(selector, tl("offset"), start);
      }
    }
  },
};

export default stage;
