import { groupBy } from "../collections.js";
import { dcat } from "../store/rdf/vocabulary.js";
import { readApis } from "./models/apis.js";
import { readConcepts } from "./models/concepts.js";
import { readDecisions } from "./models/decisions.js";
import type { Stage } from "./runner/stage.js";

const THEME = dcat("theme");

const stage: Stage = {
  name: "themes",
  title: "Giving APIs their concepts",
  when: "every-change",
  reads: ["catalogue", "concepts", "decisions:tag"],
  writes: { themes: "public", "retracted:tags": "named" },
  async compute({ graphs, output }) {
    const concepts = await readConcepts(graphs);
    const decided = groupBy(await readDecisions(graphs, "tag"), ({ api }) => api.iri);
    const graph = output("themes");
    for (const { iri, tags } of await readApis(graphs)) {
      const themes = new Set(tags.map((tag) => concepts.ofTag(tag)));
      for (const { concept, verdict } of decided.get(iri) ?? []) {
        if (verdict === "accept") themes.add(concepts.resolve(concept));
        else themes.delete(concepts.resolve(concept));
      }
      for (const theme of themes) graph.link(iri, THEME, theme?.iri);
      for (const tag of decided.has(iri) ? tags : []) {
        const concept = concepts.ofTag(tag);
        if (concept && !themes.has(concept)) output("retracted:tags").text(iri, dcat("keyword"), tag);
      }
    }
  },
};

export default stage;
