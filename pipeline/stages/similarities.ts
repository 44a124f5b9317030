import { shortHash } from "../rdf/iris.js";
import { tl } from "../rdf/vocabulary.js";
import { TAGGED_GRAPHS } from "../trained/suggester-inputs.js";
import type { Stage } from "./runner/stage.js";

const STORED_PER_API = 5;
const LEAST_STORED_SIMILARITY = 0.2;

const stage: Stage = {
  name: "similarities",
  title: "Finding similar APIs",
  when: "asked",
  reads: TAGGED_GRAPHS,
  settings: ["embeddings"],
  writes: { similarities: "named" },
  async compute({ graphs, output }) {
    const [{ similarApis, subjectAt }, { readTaggedCatalogue, readTextIndex }, { readSenseSpace }] = await Promise.all([
      import("../suggest/similar.js"),
      import("../trained/tagged-catalogue.js"),
      import("../trained/senses.js"),
    ]);
    const [{ apis, tagging }, index] = await Promise.all([readTaggedCatalogue(graphs), readTextIndex(graphs)]);
    const senses = (await readSenseSpace(graphs))?.apis;
    const hashes = apis.map(({ iri }) => shortHash(iri.replace(graphs.base, "")));
    const graph = output("similarities");
    for (const [api, tags] of tagging.tags.entries()) {
      const closest = similarApis(index, tagging.tags, subjectAt(index, api, tags, senses), STORED_PER_API);
      for (const { api: other, similarity } of closest) {
        if (similarity < LEAST_STORED_SIMILARITY) break;
        const iri = `${graphs.base}similarity/${hashes[api]}-${hashes[other]}`;
        graph.type(iri, tl("ApiSimilarity")).link(iri, tl("comparedApi"), apis[api].iri);
        graph.link(iri, tl("similarApi"), apis[other].iri).double(iri, tl("closeness"), similarity);
      }
    }
  },
};

export default stage;
