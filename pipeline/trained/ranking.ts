import { groupBy } from "../collections.js";
import { readConcepts } from "../graphs/concepts.js";
import { readGivenEdges, readHierarchy } from "../graphs/edges.js";
import { readSpellings } from "../graphs/spellings.js";
import { readDoubts, readTree } from "../graphs/tree.js";
import { type Estimate, type Round, roundOf, type TextRound } from "../learner/learner.js";
import { type MachinePlace, type RankingContext, rankByGain, totalsBelow } from "../learner/ranking.js";
import { TermNodes } from "../learner/term-nodes.js";
import type { Graphs } from "../store/graphs.js";
import { type LearnerName, labelledConcepts, learnerNamed, ontologyOf, readTextEvidence } from "./learning.js";
import { PROPOSAL_INPUTS } from "./proposal-inputs.js";
import { readApisByTag } from "./proposals/tagged-passages.js";
import { readTagEvidence, tagWeights } from "./tag-evidence.js";

export interface ReviewRound extends Round, Pick<RankingContext, "settled" | "reach"> {
  /** The spellings of each tag that waits outside a closed vocabulary, by the IRI that it would get. */
  waiting: Map<string, string[]>;
}

export interface Ranking extends ReturnType<typeof rankByGain> {
  /** Every candidate parent of a child, open or not. */
  candidates: Map<string, Estimate[]>;
}

/** Each rejection of a concept's parent makes it less likely that the next guess is worth asking about. */
const AFTER_REJECTION = 0.5;

/** One round of the loop, on the taxonomy as users see it. Reads PROPOSAL_INPUTS. */
export function readRound(graphs: Graphs): Promise<ReviewRound> {
  return graphs.remember("round", PROPOSAL_INPUTS, async (inputs) => {
    const [concepts, given, hierarchy, tree, { groups }, apisWith] = await Promise.all([
      readConcepts(inputs),
      readGivenEdges(inputs),
      readHierarchy(inputs),
      readTree(inputs),
      readSpellings(inputs),
      readApisByTag(inputs),
    ]);
    const unlisted = inputs.settings.closedVocabulary ? groups.filter(({ iri }) => !concepts.get(iri)) : [];
    const waiting = new Map(unlisted.map(({ iri, spellings }) => [iri, spellings]));
    const listed = labelledConcepts(concepts);
    const named = [...listed, ...Array.from(waiting, ([iri, labels]) => ({ iri, labels }))];
    const ontology = { ...ontologyOf(named, { ...given, edges: hierarchy.edges }), concepts: listed };
    const size = (iri: string): number => 1 + (apisWith.get(waiting.get(iri)?.[0] ?? iri)?.size ?? 0);
    const sizeBelow = totalsBelow(tree, size);
    return {
      ...roundOf(ontology, hierarchy),
      waiting,
      settled: new Set([...given.edges.map(({ child }) => child), ...given.pinned]),
      // By the root, so that a sure edge of a large branch does not outrank every doubtful one.
      reach: (iri) => Math.sqrt(size(iri) + (sizeBelow.get(iri) ?? 0)),
    };
  });
}

/** Reads PROPOSAL_INPUTS. */
export function readTextRound(graphs: Graphs): Promise<ReviewRound & TextRound> {
  return graphs.remember("text-round", PROPOSAL_INPUTS, async (inputs) => {
    const [round, evidence] = await Promise.all([readRound(inputs), readTextEvidence(inputs)]);
    const named = [...round.ontology.concepts, ...Array.from(round.waiting, ([iri, labels]) => ({ iri, labels }))];
    return { ...round, evidence, nodes: new TermNodes(evidence.terms, named) };
  });
}

/** The machine's edges and groupings. An edge has the probability that the learner gives it now. */
async function machinePlaces(graphs: Graphs, candidates: Ranking["candidates"]): Promise<Map<string, MachinePlace>> {
  const [tree, doubts, { rejected }] = await Promise.all([readTree(graphs), readDoubts(graphs), readRound(graphs)]);
  const places = new Map<string, MachinePlace>();
  for (const { child, parent, kind, origin, probability: stored } of tree.edges) {
    if (origin !== "machine") continue;
    const now = candidates.get(child)?.find((pair) => pair.parent === parent);
    const doubt = (doubts.get(child)?.doubt ?? 0) * AFTER_REJECTION ** rejected.edgesAbove(child).length;
    // Where a learner's belief is no probability, the edge keeps the one that it was published with.
    const ofEdge = now && now.belief === now.probability ? now.probability : (stored ?? 1);
    const [standing, probability] =
      kind === "grouped" ? (["grouping", 1 - doubt] as const) : (["edge", ofEdge] as const);
    const explain = (kind !== "grouped" && now?.explain) || (() => []);
    places.set(child, { child, parent, probability, belief: probability, explain, standing });
  }
  return places;
}

/** The questions about known concepts, and the machine's places among them. Reads PROPOSAL_INPUTS. */
export function readTagRanking(
  graphs: Graphs,
  learner: LearnerName,
): Promise<Ranking & Pick<RankingContext, "places">> {
  return graphs.remember("tag-ranking", { ...PROPOSAL_INPUTS, key: learner }, async (inputs) => {
    const [round, concepts, tables, { ofTags }] = await Promise.all([
      readRound(inputs),
      readConcepts(inputs),
      readTagEvidence(inputs, "all"),
      learnerNamed(learner).load(inputs),
    ]);
    // The tags' evidence predates every merge and drop.
    const current = (iri: string): string => concepts.get(iri)?.iri ?? (round.waiting.has(iri) ? iri : "");
    const all = tables.flatMap((table) =>
      ofTags({ ...table, nodes: table.nodes.map(current) }, tagWeights(inputs).final, round),
    );
    const candidates = groupBy(
      all.filter(({ child, parent }) => child && parent && child !== parent),
      ({ child }) => child,
    );
    const estimates: Estimate[] = [];
    for (const [child, own] of candidates) {
      own.sort((a, b) => b.belief - a.belief);
      const distinct = own.filter(({ parent }, at) => own.findIndex((other) => other.parent === parent) === at);
      candidates.set(child, distinct);
      estimates.push(...distinct);
    }
    const places = await machinePlaces(inputs, candidates);
    return { ...rankByGain(estimates, { ...round, places }), candidates, places };
  });
}

/** The questions that the texts raise, mostly about new terms. Reads PROPOSAL_INPUTS. */
export function readTextRanking(graphs: Graphs, learner: LearnerName): Promise<Ranking> {
  return graphs.remember("text-ranking", { ...PROPOSAL_INPUTS, key: learner }, async (inputs) => {
    const [round, { ofTexts }] = await Promise.all([readTextRound(inputs), learnerNamed(learner).load(inputs)]);
    const estimates = await ofTexts(round);
    const ranked = rankByGain(estimates, { ...round, places: new Map(), reach: () => 1 });
    return { ...ranked, candidates: groupBy(estimates, ({ child }) => child) };
  });
}
