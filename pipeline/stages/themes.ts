import { readApis } from "../graphs/apis.js";
import { readConceptIris } from "../graphs/concepts.js";
import { REPLAY_GRAPHS, readTagVerdicts } from "../graphs/replay.js";
import { dcat } from "../rdf/vocabulary.js";
import type { Stage } from "./runner/stage.js";

const THEME = dcat("theme");

const stage: Stage = {
  name: "themes",
  title: "Giving APIs their concepts",
  when: "every-change",
  reads: [...REPLAY_GRAPHS, "concepts"],
  writes: { themes: "public", "retracted:tags": "named" },
  async compute({ graphs, output }) {
    const [concepts, verdicts] = await Promise.all([readConceptIris(graphs), readTagVerdicts(graphs)]);
    const graph = output("themes");
    for (const { iri, tags } of await readApis(graphs)) {
      const { accepted = [], removed = [] } = verdicts.get(iri) ?? {};
      const typed = tags.filter((tag) => !removed.includes(tag)).map((tag) => concepts.ofTag(tag));
      for (const theme of new Set([...typed, ...accepted])) graph.link(iri, THEME, theme);
      for (const tag of removed) output("retracted:tags").text(iri, dcat("keyword"), tag);
    }
  },
};

export default stage;
