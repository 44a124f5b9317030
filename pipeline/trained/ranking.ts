import { readConcepts } from "../graphs/concepts.js";
import { readGivenEdges, readHierarchy } from "../graphs/edges.js";
import { readSpellings } from "../graphs/spellings.js";
import { joinSources } from "../learner/feature-table.js";
import { type Estimate, type Round, roundOf } from "../learner/learner.js";
import { type Ranked, rankByGain } from "../learner/ranking.js";
import { TermNodes } from "../learner/term-nodes.js";
import type { Graphs } from "../store/graphs.js";
import { type LearnerName, labelledConcepts, learnerNamed, ontologyOf, readTextEvidence } from "./learning.js";
import { PROPOSAL_INPUTS } from "./proposal-inputs.js";
import { tagEvidenceOf } from "./tag-evidence.js";

export interface Ranking {
  round: Round;
  estimates: Estimate[];
  ranked: Ranked[];
  /** The label of each tag that waits outside a closed vocabulary, by the IRI that it would get. */
  waiting: Map<string, string>;
}

/** One round of the loop, on the taxonomy as users see it. Reads PROPOSAL_INPUTS. */
export function readRanking(graphs: Graphs, learner: LearnerName): Promise<Ranking> {
  return graphs.remember("ranking", { ...PROPOSAL_INPUTS, key: learner }, async (inputs) => {
    const [evidence, concepts, given, hierarchy, { groups }, tagEvidence] = await Promise.all([
      readTextEvidence(inputs),
      readConcepts(inputs),
      readGivenEdges(inputs),
      readHierarchy(inputs),
      readSpellings(inputs),
      tagEvidenceOf(inputs),
    ]);
    const unlisted = inputs.settings.closedVocabulary ? groups.filter(({ iri }) => !concepts.get(iri)) : [];
    const waiting = new Map(unlisted.map(({ iri, spellings }) => [iri, spellings[0]]));
    const listed = labelledConcepts(concepts);
    const named = [...listed, ...unlisted.map(({ iri, spellings }) => ({ iri, labels: spellings }))];
    const ontology = { ...ontologyOf(named, { ...given, edges: hierarchy.edges }), concepts: listed };

    // The tags' evidence may predate a merge or a removal.
    const { signals, rows } = joinSources([tagEvidence]);
    const current = new Map(
      rows.flatMap((row) => {
        const child = waiting.has(row.child) ? row.child : concepts.get(row.child)?.iri;
        const parent = concepts.get(row.parent)?.iri;
        return child && parent ? [[`${child} ${parent}`, { ...row, child, parent }] as const] : [];
      }),
    );
    const known = { signals, rows: [...current.values()] };
    const round = roundOf({ ontology, evidence, nodes: new TermNodes(evidence.terms, named), known });
    const estimates = (await learnerNamed(learner).load(inputs))(round);
    return { round, estimates, ranked: rankByGain(estimates, round), waiting };
  });
}
