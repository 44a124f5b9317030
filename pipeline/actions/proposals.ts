import { TagloomError } from "../errors.js";
import { readConcepts } from "../graphs/concepts.js";
import { withStages } from "../stages/runner/runner.js";
import type { Graphs, Readable } from "../store/graphs.js";
import type { Project } from "../store/project.js";
import { type LearnerName, learnerNamed, readTextEvidence } from "../trained/learning.js";
import { readRanking } from "../trained/ranking.js";
import { isACandidates, machineMadeCandidates } from "./proposals/is-a.js";
import { conceptCandidates, synonymCandidates } from "./proposals/labels.js";
import type { Candidate, Proposal } from "./proposals/proposal.js";

export type { Proposal };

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

const DEFAULT_TOP = 20;

export function requireProbability(name: string, value: number): void {
  if (!(value >= 0 && value <= 1)) throw new TagloomError("usage", `${name} must be a probability from 0 to 1.`);
}

/** All that is worth asking, best first and found as it is read. */
export async function rankedCandidates(graphs: Graphs, options: ProposalOptions): Promise<Iterable<Candidate>> {
  const { learner = "logistic", machineMade } = options;
  const usual = learnerNamed(learner).threshold;
  const { threshold = options.top === undefined && !machineMade ? usual : 0 } = options;
  requireProbability("--threshold", threshold);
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

function* mergeByGain(many: Iterable<Candidate>, few: Candidate[]): Generator<Candidate> {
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
}: Candidate): Promise<Proposal> {
  const { evidence, signals } = await explain();
  const [passage] = evidence.map(({ document, quote, start }) => ({ document, quote, start }));
  return {
    ...candidate,
    evidence,
    signals: signals.toSorted((a, b) => Math.abs(b.logOdds) - Math.abs(a.logOdds)),
    ruling: { ...ruling, passage },
  };
}

/** What to decide next, given every decision so far. */
export async function proposals(project: Readable, options: ProposalOptions = {}): Promise<Proposal[]> {
  const { top = DEFAULT_TOP } = options;
  if (!(Number.isInteger(top) && top >= 1))
    throw new TagloomError("usage", "--top must be a whole number of 1 or more.");
  const skipped = new Set(options.skip);
  const shown: Proposal[] = [];
  for (const candidate of await rankedCandidates(await project.read(), options)) {
    if (!skipped.has(candidate.id) && shown.push(await explained(candidate)) === top) break;
  }
  return shown;
}

/** Writes the is-a proposals above the default threshold to the graph "proposals", and gives that revision. */
export function storeProposals(project: Project): Promise<Graphs> {
  return withStages(project, ["proposals"]);
}
