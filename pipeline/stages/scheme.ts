import { schemeIri } from "../rdf/iris.js";
import { dct } from "../rdf/vocabulary.js";
import { SCHEME_SETTINGS, schemeTriples } from "../taxonomy/scheme.js";
import type { Stage } from "./runner/stage.js";

/** Apart from the concepts, so that a new title leaves all that was learned from them up to date. */
const stage: Stage = {
  name: "scheme",
  title: "Naming the scheme",
  when: "every-change",
  reads: ["concepts"],
  settings: SCHEME_SETTINGS,
  writes: { scheme: "public" },
  async compute({ graphs, output }) {
    if (!graphs.has("concepts")) return;
    const scheme = schemeIri(graphs.base);
    if (!graphs.settings.title) output("scheme").text(scheme, dct("title"), "Tags", "en");
    output("scheme").addAll(schemeTriples(scheme, graphs.settings));
  },
};

export default stage;
