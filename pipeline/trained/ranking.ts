import { obtain } from "../collections.js";
import { readConcepts } from "../graphs/concepts.js";
import { readGivenEdges, readHierarchy } from "../graphs/edges.js";
import { readSpellings } from "../graphs/spellings.js";
import { readDoubts, readTree } from "../graphs/tree.js";
import { type Estimate, type Round, roundOf, type TextRound } from "../learner/learner.js";
import { byBelief, byChild, type RankingContext, reachOf, totalsBelow } from "../learner/ranking.js";
import { TermNodes } from "../learner/term-nodes.js";
import type { Graphs } from "../store/graphs.js";
import { type LearnerName, labelledConcepts, learnerNamed, ontologyOf, readTextEvidence } from "./learning.js";
import { PROPOSAL_INPUTS } from "./proposal-inputs.js";
import { readApisByTag } from "./proposals/tagged-passages.js";
import { readTagEvidence } from "./tag-evidence.js";

export interface ReviewRound extends Round, Pick<RankingContext, "settled" | "reach"> {
  /** The spellings of each tag that waits outside a closed vocabulary, by the IRI that it would get. */
  waiting: Map<string, string[]>;
}

/** All that `rankByGain` takes. */
export interface Ranking extends RankingContext {
  children: string[];
}

const PATIENCE_WITH_PARENT = 20;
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
    const size = (iri: string): number => 1 + (apisWith.get(waiting.get(iri)?.[0] ?? iri)?.length ?? 0);
    const sizeBelow = totalsBelow(tree, size);
    return {
      ...roundOf(ontology, hierarchy),
      waiting,
      settled: new Set([...given.edges.map(({ child }) => child), ...given.pinned]),
      reach: (iri) => reachOf(size(iri) + (sizeBelow.get(iri) ?? 0)),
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

/** Gives a concept's machine edge or grouping. An edge has the probability that the learner gives it now. */
async function machinePlaces(graphs: Graphs, candidatesOf: Ranking["candidatesOf"]): Promise<Ranking["placeOf"]> {
  const [tree, doubts, { rejected }] = await Promise.all([readTree(graphs), readDoubts(graphs), readRound(graphs)]);
  return (child) => {
    const edge = tree.edgesAbove(child).find(({ origin }) => origin === "machine");
    if (!edge) return undefined;
    const { parent } = edge;
    if (edge.kind === "grouped") {
      const probability = 1 - (doubts.get(child)?.doubt ?? 0) * AFTER_REJECTION ** rejected.edgesAbove(child).length;
      return { child, parent, probability, belief: probability, explain: () => [], standing: "grouping" };
    }
    const now = candidatesOf(child).find((pair) => pair.parent === parent);
    // Where a learner's belief is no probability, the edge keeps the one that it was published with.
    const probability = now && now.belief === now.probability ? now.probability : (edge.probability ?? 1);
    return { child, parent, probability, belief: probability, explain: now?.explain ?? (() => []), standing: "edge" };
  };
}

/** What is known of the concepts' parents, and where the machine has put them. Reads PROPOSAL_INPUTS. */
export function readTagRanking(graphs: Graphs, learner: LearnerName): Promise<Ranking> {
  return graphs.remember("tag-ranking", { ...PROPOSAL_INPUTS, key: learner }, async (inputs) => {
    const [round, concepts, tables, { ofTags }] = await Promise.all([
      readRound(inputs),
      readConcepts(inputs),
      readTagEvidence(inputs, "all"),
      learnerNamed(learner).load(inputs),
    ]);
    // The tags' evidence predates every merge and drop, so a concept may have the rows of several.
    const runs = new Map<string, (() => Estimate[])[]>();
    for (const { table, weights } of tables) {
      const nodes = table.nodes.map((iri) => concepts.get(iri)?.iri ?? (round.waiting.has(iri) ? iri : ""));
      const estimateOf = ofTags({ ...table, nodes }, weights, round);
      const { children } = table;
      for (let from = 0, to = 0; from < children.length; from = to) {
        while (children[to] === children[from]) to++;
        const [first, length] = [from, to - from];
        obtain(runs, nodes[children[from]], () => []).push(() =>
          Array.from({ length }, (_, at) => estimateOf(first + at)),
        );
      }
    }
    const known = new Map<string, Estimate[]>();
    const candidatesOf = (child: string): Estimate[] =>
      obtain(known, child, () =>
        (runs.get(child) ?? [])
          .flatMap((run) => run())
          .sort(byBelief)
          .filter(
            ({ parent }, at, all) => parent && parent !== child && all.findIndex((one) => one.parent === parent) === at,
          ),
      );
    const children = [...concepts.all.map(({ iri }) => iri), ...round.waiting.keys()];
    return {
      ...round,
      children,
      candidatesOf,
      placeOf: await machinePlaces(inputs, candidatesOf),
      patience: PATIENCE_WITH_PARENT,
    };
  });
}

/** What the texts say, mostly of new terms. Reads PROPOSAL_INPUTS. */
export function readTextRanking(graphs: Graphs, learner: LearnerName): Promise<Ranking> {
  return graphs.remember("text-ranking", { ...PROPOSAL_INPUTS, key: learner }, async (inputs) => {
    const [round, { ofTexts }] = await Promise.all([readTextRound(inputs), learnerNamed(learner).load(inputs)]);
    const candidates = byChild(await ofTexts(round));
    return {
      ...round,
      children: [...candidates.keys()],
      candidatesOf: (child) => candidates.get(child) ?? [],
      reach: () => 1,
    };
  });
}
