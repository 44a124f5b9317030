import { groupBy } from "../collections.js";
import { MergeHistory } from "../decisions/merge-history.js";
import { readApis } from "../graphs/apis.js";
import { readConcepts } from "../graphs/concepts.js";
import { readDecisions } from "../graphs/decisions.js";
import { readSpellings } from "../graphs/spellings.js";
import { dcat } from "../rdf/vocabulary.js";
import type { Concept } from "../taxonomy/concepts.js";
import type { Stage } from "./runner/stage.js";

const THEME = dcat("theme");

/** A concept on an API, through a tag or a decision. */
interface Use {
  concept?: Concept;
  /** The concept's IRI before any merge. */
  stated: string;
  tag?: string;
}

const stage: Stage = {
  name: "themes",
  title: "Giving APIs their concepts",
  when: "every-change",
  reads: ["catalogue", "concepts", "spellings", "decisions:tag", "decisions:same"],
  writes: { themes: "public", "retracted:tags": "named" },
  async compute({ graphs, output }) {
    const concepts = await readConcepts(graphs);
    const decided = groupBy(await readDecisions(graphs, "tag"), ({ api }) => api.iri);
    const merges = new MergeHistory(await readDecisions(graphs, "same"), concepts);
    const { groups } = await readSpellings(graphs);
    const groupOf = new Map(groups.flatMap(({ iri, spellings }) => spellings.map((tag) => [tag, iri] as const)));
    const graph = output("themes");
    for (const { iri, tags } of await readApis(graphs)) {
      const typed = tags.map((tag): Use => ({ concept: concepts.ofTag(tag), stated: groupOf.get(tag) ?? "", tag }));
      let uses = typed;
      for (const decision of decided.get(iri) ?? []) {
        const [concept, stated] = [concepts.resolve(decision.concept), decision.concept.iri];
        const isMeant = (use: Use) => use.concept === concept && !merges.wereApart(use.stated, stated, decision);
        uses =
          decision.verdict === "accept"
            ? [...uses, ...typed.filter(isMeant), { concept, stated }]
            : uses.filter((use) => !isMeant(use));
      }
      for (const theme of new Set(uses.map(({ concept }) => concept))) graph.link(iri, THEME, theme?.iri);
      for (const use of typed) {
        if (use.concept && !uses.includes(use)) output("retracted:tags").text(iri, dcat("keyword"), use.tag);
      }
    }
  },
};

export default stage;
