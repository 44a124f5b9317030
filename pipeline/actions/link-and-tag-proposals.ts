import { tally } from "../collections.js";
import { readTagVerdicts } from "../graphs/replay.js";
import { reachOf, spreadOut } from "../learner/ranking.js";
import { logit } from "../maths/logistic-regression.js";
import { PREFIXES } from "../rdf/vocabulary.js";
import type { Graphs } from "../store/graphs.js";
import { labelKey } from "../text/label-key.js";
import type { IsWanted, LazyProposal } from "../trained/proposals/proposal.js";
import { readApisByTag } from "../trained/proposals/tagged-passages.js";
import { linksToReview } from "./links.js";

/** Beside a concept's place in the tree: a link of it, a link to a class, and one tag on one API. */
const [LINK_WORTH, CLASS_WORTH] = [0.2, 0.04];
export const TAG_WORTH = 0.8;
const PATIENCE_WITH_TAG = 5;
const QUOTE_LENGTH = 400;

const signalOf = (name: string, meaning: string, probability: number) => ({
  name,
  meaning,
  value: 1,
  logOdds: logit(Math.min(0.99, Math.max(0.01, probability))),
});

/** The most that a link of the most used concept could gain. */
export async function mostLinkGain(graphs: Graphs): Promise<number> {
  let most = 0;
  for (const { length } of (await readApisByTag(graphs)).values()) most = Math.max(most, length);
  return LINK_WORTH * reachOf(1 + most);
}

/** The undecided links. A parent says where it comes from, so that it is not taken for a concept of that name. */
export async function linkProposals(graphs: Graphs, isWanted: IsWanted): Promise<LazyProposal[]> {
  return (await linksToReview(graphs))
    .filter(({ concept, target, score = 0 }) => isWanted(concept, target, score))
    .map(
      ({
        concept,
        label,
        target,
        targetLabel,
        description,
        relation,
        score = 0,
        reason,
        published,
        apis,
      }): LazyProposal => ({
        id: `link ${concept} ${target}`,
        type: "link",
        child: label,
        parent: `${targetLabel} (${(URL.canParse(target) && new URL(target).host) || target})`,
        childIri: concept,
        parentIri: target,
        probability: score,
        standing: published ? "link" : undefined,
        remark: published ? "Published until it is rejected" : "Proposed link",
        gain:
          (target.startsWith(PREFIXES.dbo) ? CLASS_WORTH : LINK_WORTH) *
          (published ? 1 - score : score) *
          reachOf(1 + apis),
        ruling: { type: "link", verdict: "accept", concept, target, relation },
        explain: async () => ({
          apis,
          evidence: description
            ? [{ document: target, title: targetLabel, quote: description, start: 0, reason: "description" }]
            : [],
          signals: reason ? [signalOf("link", reason, score)] : [],
        }),
      }),
    )
    .sort((a, b) => b.gain - a.gain);
}

/** Suggested tags, for about `count` APIs. A tag that was asked about often makes way for the others. */
export async function tagProposals(
  graphs: Graphs,
  isWanted: IsWanted,
  count: number,
  onProgress?: (message: string) => void,
): Promise<LazyProposal[]> {
  if (!graphs.has("catalogue")) return [];
  const [{ suggestForApis }, { readAdvisor, readProspects }, { readApis }] = await Promise.all([
    import("./suggest.js"),
    import("../trained/advisor.js"),
    import("../graphs/apis.js"),
  ]);
  await readAdvisor(graphs, onProgress);
  const [apis, prospects, verdicts] = await Promise.all([
    readApis(graphs),
    readProspects(graphs),
    readTagVerdicts(graphs),
  ]);
  const ruledOn = (api: string): string[] =>
    Array.from(verdicts.get(api)?.byConcept.values() ?? [], ({ concept }) => labelKey(concept.label));
  const asked = tally([...verdicts.keys()].flatMap(ruledOn));
  const open = prospects
    .filter(({ api, label }) => !ruledOn(apis[api].iri).includes(labelKey(label)))
    .map(({ api, label, score }) => ({ api: apis[api], label, gain: score }));
  const best = spreadOut(open, ({ label }) => labelKey(label), PATIENCE_WITH_TAG, new Map(asked)).slice(0, 2 * count);
  const chosen = new Map(best.map(({ api }) => [api.iri, api]));
  const suggested = (await suggestForApis(graphs, { apis: [...chosen.keys()] })).flatMap(
    ({ iri, id, name = id, tags }) =>
      tags
        .filter(({ concept, score }) => isWanted(iri, concept, score))
        .map(
          ({ concept, label, score, words }): LazyProposal => ({
            id: `tag ${iri} ${concept ?? label}`,
            type: "tag",
            child: `${name} (API)`,
            parent: label,
            childIri: iri,
            parentIri: concept,
            probability: score,
            remark: "Suggested tag",
            // A tag matters most to an API that has none.
            gain:
              (TAG_WORTH * score) /
              Math.sqrt(1 + (chosen.get(iri)?.tags.length ?? 0) + (verdicts.get(iri)?.accepted.length ?? 0)),
            ruling: { type: "tag", verdict: "accept", api: iri, concept: concept ?? label },
            async explain() {
              const quote = chosen.get(iri)?.description.slice(0, QUOTE_LENGTH);
              return {
                apis: 1,
                evidence: quote ? [{ document: iri, title: name, quote, start: 0, reason: "description" }] : [],
                signals:
                  words.length > 0 ? [signalOf("words", `its words point to the tag: ${words.join(", ")}`, score)] : [],
              };
            },
          }),
        ),
  );
  return spreadOut(
    suggested.sort((a, b) => b.gain - a.gain),
    ({ parent }) => labelKey(parent),
    PATIENCE_WITH_TAG,
    asked,
  );
}
