import { readConcepts } from "../../graphs/concepts.js";
import { checked, PROBABILITY } from "../../ranges.js";
import type { Graphs } from "../../store/graphs.js";
import { type LearnerName, learnerNamed, readTextEvidence } from "../learning.js";
import { readRanking } from "../ranking.js";
import { isACandidates, machineMadeCandidates } from "./is-a.js";
import { conceptCandidates, synonymCandidates } from "./labels.js";
import type { LazyProposal, Proposal } from "./proposal.js";

export interface ProposalOptions {
  /** How many to give. The default is 20. With a number here, the default threshold does not apply. */
  top?: number;
  /** τ: only proposals with a higher probability. The default is 0.3, or 0.5 for "pol". */
  threshold?: number;
  learner?: LearnerName;
  /** Only proposals with this concept, a label or an IRI, on either side. */
  concept?: string;
  /** The ids of proposals to pass over. */
  skip?: Iterable<string>;
  /** Gives the taxonomy's machine-made edges instead, for confirming or rejecting. */
  machineMade?: boolean;
  onProgress?: (message: string) => void;
}

/** All that is worth asking, best first and found as it is read. */
export async function rankedCandidates(graphs: Graphs, options: ProposalOptions): Promise<Iterable<LazyProposal>> {
  const { learner = "logistic", machineMade } = options;
  const usual = learnerNamed(learner).threshold;
  const { threshold = options.top === undefined && !machineMade ? usual : 0 } = options;
  checked(PROBABILITY, threshold, "--threshold");
  const about = options.concept === undefined ? undefined : (await readConcepts(graphs)).require(options.concept).iri;
  const isWanted = (child: string | undefined, parent: string | undefined, probability: number): boolean =>
    (probability > threshold || threshold === 0) && (about === undefined || about === child || about === parent);

  await readTextEvidence(graphs, options.onProgress);
  const ranking = await readRanking(graphs, learner);
  if (machineMade) return machineMadeCandidates(graphs, ranking, isWanted);
  const others = [...(await synonymCandidates(graphs, ranking)), ...(await conceptCandidates(graphs, ranking))]
    .filter(({ childIri, parentIri, probability }) => isWanted(childIri, parentIri, probability))
    .sort((a, b) => b.gain - a.gain);
  return mergeByGain(await isACandidates(graphs, ranking, isWanted), others);
}

function* mergeByGain(many: Iterable<LazyProposal>, few: LazyProposal[]): Generator<LazyProposal> {
  let next = 0;
  for (const candidate of many) {
    while (next < few.length && few[next].gain >= candidate.gain) yield few[next++];
    yield candidate;
  }
  yield* few.slice(next);
}

/** Adds the quotes and signals. The ruling keeps the first quote as the passage that the decision rests on. */
export async function explained({
  gain: _gain,
  pair: _pair,
  explain,
  ruling,
  ...candidate
}: LazyProposal): Promise<Proposal> {
  const { evidence, signals } = await explain();
  const [passage] = evidence.map(({ document, quote, start }) => ({ document, quote, start }));
  return {
    ...candidate,
    evidence,
    signals: signals.toSorted((a, b) => Math.abs(b.logOdds) - Math.abs(a.logOdds)),
    ruling: { ...ruling, passage },
  };
}
