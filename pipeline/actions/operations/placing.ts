import { z } from "zod";
import { decide } from "../decide.js";
import { placeCatalogue } from "../placement.js";
import { operation, probability, top } from "./operation.js";

const percentOf = (score: number): number => Math.floor(100 * score + 1e-9);

/** Placing the untagged APIs in the scheme, all at once. */
export const PLACING = {
  placement: operation({
    summary: "List each untagged API's best concepts, the APIs that fit none, and the concepts that nothing fits",
    access: "owner",
    lane: "suggester",
    input: z.strictObject({ top: top(10_000).unwrap() }),
    async run({ top: most }, { view }) {
      const { placed, unplaced, unused } = await placeCatalogue(view);
      placed.sort((a, b) => b.tags[0].score - a.tags[0].score);
      /** For each whole percentage, how many tags and APIs reach it. */
      const sure = Array.from({ length: 101 }, () => ({ tags: 0, apis: 0 }));
      for (const { tags } of placed) {
        for (const { score } of tags) for (let at = percentOf(score); at >= 0; at--) sure[at].tags++;
        for (let at = percentOf(tags[0].score); at >= 0; at--) sure[at].apis++;
      }
      const cut = <Row>(rows: Row[]) => ({ total: rows.length, first: rows.slice(0, most) });
      return { placed: cut(placed), unplaced: cut(unplaced), unused: cut(unused), sure };
    },
  }),
  acceptPlacement: operation({
    summary: "Tag the untagged APIs with the concepts that score this or more, as one batch",
    access: "write",
    lane: "suggester",
    input: z.strictObject({ minScore: probability.unwrap() }),
    async run({ minScore }, { view, project, agent }) {
      const rulings = (await placeCatalogue(view)).placed.flatMap(({ iri: api, tags }) =>
        tags.flatMap(({ concept, score }) =>
          concept && score >= minScore ? ({ type: "tag", verdict: "accept", api, concept } as const) : [],
        ),
      );
      return decide(project, rulings, { agent });
    },
  }),
};
