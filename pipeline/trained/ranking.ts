import { readConcepts } from "../graphs/concepts.js";
import { readGivenEdges, readHierarchy } from "../graphs/edges.js";
import { readSpellings } from "../graphs/spellings.js";
import { type Estimate, roundOf, type TextRound } from "../learner/learner.js";
import { pairKey } from "../learner/ontology.js";
import { type Ranked, rankByGain } from "../learner/ranking.js";
import { TermNodes } from "../learner/term-nodes.js";
import type { Graphs } from "../store/graphs.js";
import { type LearnerName, labelledConcepts, learnerNamed, ontologyOf, readTextEvidence } from "./learning.js";
import { PROPOSAL_INPUTS } from "./proposal-inputs.js";
import { readTagEvidence, tagWeights } from "./tag-evidence.js";

export interface Ranking {
  round: TextRound;
  estimates: Estimate[];
  ranked: Ranked[];
  /** The label of each tag that waits outside a closed vocabulary, by the IRI that it would get. */
  waiting: Map<string, string>;
}

/** One round of the loop, on the taxonomy as users see it. Reads PROPOSAL_INPUTS. */
export function readRanking(graphs: Graphs, learner: LearnerName): Promise<Ranking> {
  return graphs.remember("ranking", { ...PROPOSAL_INPUTS, key: learner }, async (inputs) => {
    const [evidence, concepts, given, hierarchy, { groups }, tables] = await Promise.all([
      readTextEvidence(inputs),
      readConcepts(inputs),
      readGivenEdges(inputs),
      readHierarchy(inputs),
      readSpellings(inputs),
      readTagEvidence(inputs, "all"),
    ]);
    const unlisted = inputs.settings.closedVocabulary ? groups.filter(({ iri }) => !concepts.get(iri)) : [];
    const waiting = new Map(unlisted.map(({ iri, spellings }) => [iri, spellings[0]]));
    const listed = labelledConcepts(concepts);
    const named = [...listed, ...unlisted.map(({ iri, spellings }) => ({ iri, labels: spellings }))];
    const ontology = { ...ontologyOf(named, { ...given, edges: hierarchy.edges }), concepts: listed };

    const round = { ...roundOf(ontology, hierarchy), evidence, nodes: new TermNodes(evidence.terms, named) };
    const { ofTags, ofTexts } = await learnerNamed(learner).load(inputs);
    // The tags' evidence may predate a merge or a removal.
    const current = (iri: string): string => concepts.get(iri)?.iri ?? (waiting.has(iri) ? iri : "");
    const known = tables.flatMap((table) =>
      ofTags({ ...table, nodes: table.nodes.map(current) }, tagWeights(inputs).final, round),
    );
    const all = [...known.filter(({ child, parent }) => child && parent), ...(await ofTexts(round))];
    const estimates = [
      ...new Map(all.sort((a, b) => a.belief - b.belief).map((pair) => [pairKey(pair), pair])).values(),
    ];
    return { round, estimates, ranked: rankByGain(estimates, round), waiting };
  });
}
