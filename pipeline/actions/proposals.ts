import { z } from "zod";
import { requireConcept } from "../graphs/tree.js";
import { checked, PROBABILITY, wholeNumber } from "../ranges.js";
import { withStages } from "../stages/runner/runner.js";
import type { Graphs, Readable } from "../store/graphs.js";
import type { Project } from "../store/project.js";
import { type LearnerName, learnerNamed, readTextEvidence } from "../trained/learning.js";
import { IsAQuestions, textWorth } from "../trained/proposals/is-a.js";
import { conceptProposals, synonymProposals } from "../trained/proposals/labels.js";
import {
  explained,
  type IsWanted,
  type LazyProposal,
  PROPOSAL_TYPES,
  type Proposal,
} from "../trained/proposals/proposal.js";
import { linkProposals, mostLinkGain, TAG_WORTH, tagProposals } from "./link-and-tag-proposals.js";

export type { Proposal };

export interface ProposalOptions {
  /** How many to give. The default is 20. With a number here, the default threshold does not apply. */
  top?: number;
  /** τ: only proposals with a higher probability. The default is 0.3, or 0.5 for "pol". */
  threshold?: number;
  learner?: LearnerName;
  /** Only proposals of these types. */
  type?: Proposal["type"][];
  /** Only proposals with this concept, a label or an IRI, on either side. */
  concept?: string;
  /** The ids of proposals to pass over. */
  skip?: Iterable<string>;
  /** Gives only the taxonomy's machine-made edges, the least sure first. */
  machineMade?: boolean;
  onProgress?: (message: string) => void;
}

/** Proposals of one sort. They are not looked for until the queue has come down to the most that one can gain. */
interface ProposalSource {
  type: Proposal["type"];
  most: number;
  load(): Promise<Iterable<LazyProposal>>;
}

const DEFAULT_TOP = 20;
const TYPES = z.array(z.enum(PROPOSAL_TYPES, `must be among ${PROPOSAL_TYPES.join(", ")}.`));

async function sourcesOf(graphs: Graphs, options: ProposalOptions): Promise<ProposalSource[]> {
  const { learner = "logistic", machineMade, top, onProgress } = options;
  const usual = learnerNamed(learner).threshold;
  const threshold = checked(
    PROBABILITY,
    options.threshold ?? (top === undefined && !machineMade ? usual : 0),
    "--threshold",
  );
  const about = options.concept === undefined ? undefined : (await requireConcept(graphs, options.concept)).iri;
  const isWanted: IsWanted = (child, parent, probability) =>
    (probability > threshold || threshold === 0) && (about === undefined || about === child || about === parent);
  const isA = new IsAQuestions(graphs, learner, isWanted);
  const most = Number.POSITIVE_INFINITY;
  if (machineMade) return [{ type: "is-a", most, load: () => isA.machineMade() }];
  return [
    { type: "is-a", most, load: () => isA.ofTags() },
    { type: "same", most, load: () => synonymProposals(graphs, isWanted) },
    { type: "concept", most, load: () => conceptProposals(graphs, isWanted) },
    { type: "link", most: await mostLinkGain(graphs), load: () => linkProposals(graphs, isWanted) },
    { type: "tag", most: TAG_WORTH, load: () => tagProposals(graphs, isWanted, top ?? DEFAULT_TOP, onProgress) },
    {
      type: "is-a",
      most: textWorth(graphs),
      load: () => readTextEvidence(graphs, onProgress).then(() => isA.ofTexts()),
    },
  ];
}

/** All that is worth asking, in one queue: the greatest gain first, and found as it is read. */
export async function* proposalQueue(graphs: Graphs, options: ProposalOptions): AsyncGenerator<LazyProposal> {
  const types = checked(TYPES, options.type ?? PROPOSAL_TYPES, "--type");
  const heads = (await sourcesOf(graphs, options))
    .filter(({ type }) => types.includes(type))
    .map(({ most, load }) => ({
      gain: most,
      load,
      rest: undefined as Iterator<LazyProposal> | undefined,
      next: undefined as LazyProposal | undefined,
    }));
  while (heads.length > 0) {
    const head = heads.reduce((best, other) => (other.gain > best.gain ? other : best));
    if (head.next) yield head.next;
    head.rest ??= (await head.load())[Symbol.iterator]();
    head.next = head.rest.next().value;
    if (head.next) head.gain = head.next.gain;
    else heads.splice(heads.indexOf(head), 1);
  }
}

/** What to decide next, given every decision so far. */
export async function proposals(project: Readable, options: ProposalOptions = {}): Promise<Proposal[]> {
  const top = checked(wholeNumber(1), options.top ?? DEFAULT_TOP, "--top");
  const skipped = new Set(options.skip);
  const shown: Proposal[] = [];
  for await (const proposal of proposalQueue(await project.read(), options)) {
    if (!skipped.has(proposal.id) && shown.push(await explained(proposal)) === top) break;
  }
  return shown;
}

/** Writes the is-a proposals above the default threshold to the graph "proposals", and gives that revision. */
export function storeProposals(project: Project): Promise<Graphs> {
  return withStages(project, ["proposals"]);
}
