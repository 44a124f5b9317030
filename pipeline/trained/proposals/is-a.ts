import { compareText } from "../../collections.js";
import type { IsAKind } from "../../decisions/decision.js";
import { readConcepts } from "../../graphs/concepts.js";
import { readHierarchy } from "../../graphs/edges.js";
import type { Estimate } from "../../learner/learner.js";
import { pairKey } from "../../learner/ontology.js";
import { firstMention, suggestedKind, supportingPassages } from "../../learner/passages.js";
import { isTermId } from "../../learner/term-nodes.js";
import type { Graphs } from "../../store/graphs.js";
import type { Concepts } from "../../taxonomy/concepts.js";
import { Hierarchy } from "../../taxonomy/hierarchy.js";
import { termKey } from "../../text/term-key.js";
import { readApiNames, readDismissedTerms } from "../learning.js";
import type { Ranking } from "../ranking.js";
import { type LazyProposal, QUOTES_SHOWN, uniqueQuotes } from "./proposal.js";
import { taggedPassages } from "./tagged-passages.js";

type IsWanted = (child: string, parent: string, probability: number) => boolean;

/** The open is-a pairs, best first. All of them can be accepted together: none closes a cycle with those before it. */
export async function isACandidates(
  graphs: Graphs,
  ranking: Ranking,
  isWanted: IsWanted,
): Promise<Iterable<LazyProposal>> {
  const [concepts, dismissed, apiNames] = await Promise.all([
    readConcepts(graphs),
    readDismissedTerms(graphs),
    readApiNames(graphs),
  ]);
  const isUnwanted = (label: string, node: string): boolean =>
    dismissed.has(termKey(label)) || (isTermId(node) && apiNames.has(termKey(label)));
  const together = new Hierarchy(ranking.round.ontology.edges);
  return (function* () {
    for (const { estimate, gain, turn } of ranking.ranked) {
      const { child, parent, probability } = estimate;
      if (!isWanted(child, parent, probability) || together.wouldCycle(child, parent)) continue;
      const candidate = candidateOf(estimate, graphs, concepts, ranking);
      if (!candidate || (!candidate.childIri && isUnwanted(candidate.child, child))) continue;
      together.add({ child, parent });
      yield { ...candidate, gain: turn === 0 ? gain : 0 };
    }
  })();
}

/** The edges that are in the taxonomy without review, the least sure first. */
export async function machineMadeCandidates(
  graphs: Graphs,
  ranking: Ranking,
  isWanted: IsWanted,
): Promise<LazyProposal[]> {
  const [concepts, { edges }] = await Promise.all([readConcepts(graphs), readHierarchy(graphs)]);
  const estimates = new Map(ranking.estimates.map((estimate) => [pairKey(estimate), estimate]));
  return edges
    .flatMap(({ child, parent, kind, origin, probability = 0 }) => {
      if (origin !== "machine" || !isWanted(child, parent, probability)) return [];
      const explain = estimates.get(pairKey({ child, parent }))?.explain ?? (() => []);
      return (
        candidateOf({ child, parent, probability, belief: probability, explain }, graphs, concepts, ranking, kind) ?? []
      );
    })
    .sort((a, b) => a.probability - b.probability || compareText(a.id, b.id));
}

function candidateOf(
  estimate: Estimate,
  graphs: Graphs,
  concepts: Concepts,
  { round, waiting }: Ranking,
  givenKind?: IsAKind,
): LazyProposal | undefined {
  const { child, parent, probability } = estimate;
  const [concept, term] = [concepts.get(child), round.nodes.newTerm(child)];
  const label = concept?.label ?? waiting.get(child) ?? term?.label;
  if (label === undefined) return undefined;
  const kind = givenKind ?? suggestedKind(estimate, round);
  return {
    id: `is-a ${child} ${parent}`,
    type: "is-a",
    child: label,
    parent: concepts.labelOf(parent),
    childIri: concept?.iri,
    parentIri: parent,
    kind,
    probability,
    ruling: { type: "is-a", verdict: "accept", child: concept?.iri ?? label, parent, kind },
    pair: { child, parent },
    gain: 0,
    async explain() {
      const stated = supportingPassages(estimate, round, QUOTES_SHOWN);
      const tags = [concept ? child : label, parent];
      const tagged = term ? [] : await taggedPassages(graphs, tags, [label, concepts.labelOf(parent)], QUOTES_SHOWN);
      const evidence = uniqueQuotes([...stated, ...tagged]);
      return { evidence: evidence.length ? evidence : firstMention(child, round), signals: estimate.explain() };
    },
  };
}
