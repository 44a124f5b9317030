import { shortHash } from "../rdf/iris.js";
import { rdfs, tl } from "../rdf/vocabulary.js";
import { SUGGESTER_INPUTS } from "../trained/suggester-inputs.js";
import type { Stage } from "./runner/stage.js";

/** Below this a suggestion is seldom worth a look, and there would be five for every API. */
const LEAST_STORED_SCORE = 0.1;

const stage: Stage = {
  name: "suggestions",
  title: "Suggesting tags",
  when: "asked",
  ...SUGGESTER_INPUTS,
  writes: { suggestions: "named" },
  async compute({ graphs, output }) {
    const [{ readAdvisor }, { readTaggedCatalogue }] = await Promise.all([
      import("../trained/advisor.js"),
      import("../trained/tagged-catalogue.js"),
    ]);
    const [{ apis, concepts }, advisor] = await Promise.all([readTaggedCatalogue(graphs), readAdvisor(graphs)]);
    const graph = output("suggestions");
    for (const [api, { iri: apiIri }] of apis.entries()) {
      for (const { tag, label, score, words } of advisor.forApi(api, 5)) {
        if (score < LEAST_STORED_SCORE) break;
        const concept = tag === undefined ? undefined : concepts.all[tag].iri;
        const iri = `${graphs.base}suggestion/${shortHash(apiIri.replace(graphs.base, ""))}-${shortHash(concept?.replace(graphs.base, "") ?? label)}`;
        graph
          .type(iri, tl("TagSuggestion"))
          .link(iri, tl("suggestedFor"), apiIri)
          .link(iri, tl("suggestedConcept"), concept);
        graph
          .text(iri, rdfs("label"), label)
          .double(iri, tl("probability"), score)
          .text(iri, tl("becauseOf"), words.join(", "));
      }
    }
  },
};

export default stage;
