import { groupBy, obtain } from "../collections.js";
import { BranchReader, Ties } from "./branch-ties.js";
import { KIND } from "./evidence/links.js";
import type { TextEvidence } from "./evidence/text-evidence.js";
import { type FeatureTable, probabilityOf } from "./feature-table.js";
import type { Round } from "./learner.js";
import type { Pair } from "./ontology.js";
import { PAIR_SIGNALS, SURROUNDING_SIGNALS, type Surroundings, TERM_SIGNALS } from "./term-signals.js";

interface TermRow extends Pair, Surroundings {
  term: number;
  features: number[];
  /** Its probability before the surroundings are known. */
  firstGuess: number;
  resemblance: number;
}

/** A candidate below this probability does not speak for its neighbours. */
const LEAST_VOUCHING = 0.1;

const SIGNALS = [...TERM_SIGNALS, ...PAIR_SIGNALS, ...SURROUNDING_SIGNALS];

/** Every (term, concept) pair that the texts give a reason for, with its signals under the ontology as it stands. */
export function termTable(round: Round): FeatureTable {
  const { evidence, below, rejected } = round;
  const concepts = round.ontology.concepts.map(({ iri }) => iri).sort();
  const reader = new BranchReader(round);
  const branches = new Map(concepts.map((parent) => [parent, reader.candidatesUnder(parent)]));
  const termFeatures = describeTerms(branches.values(), concepts, reader, evidence);
  const priorWeights = SIGNALS.map(({ priorWeight }) => priorWeight);

  const rows = [...branches].flatMap(([parent, tied]) => {
    const branch = new Map<number, TermRow>();
    tied.forEach((ties, term) => {
      const row = describePair(term, parent, ties, termFeatures.get(term) ?? [], round);
      row.firstGuess = probabilityOf(row, priorWeights);
      branch.set(term, row);
    });
    for (const row of branch.values()) {
      const isDecided = below(parent).has(row.child) || rejected.edge(row.child, parent);
      if (row.firstGuess >= LEAST_VOUCHING && !isDecided) vouchForNeighbours(row, branch, evidence);
    }
    return [...branch.values()];
  });

  for (const options of groupBy(rows, ({ term }) => term).values()) compareOptions(options, round);
  for (const row of rows) for (const { value } of SURROUNDING_SIGNALS) row.features.push(value(row));
  return { signals: SIGNALS, rows };
}

/** The signals of each candidate term that hold under any parent. */
function describeTerms(
  branches: Iterable<Map<number, Ties>>,
  concepts: string[],
  reader: BranchReader,
  evidence: TextEvidence,
): Map<number, number[]> {
  const domains = new Map<number, Ties>();
  for (const tied of branches) for (const term of tied.keys()) obtain(domains, term, () => new Ties());
  reader.compareProfiles(domains, concepts, ["wording"]);
  return new Map(
    Array.from(domains, ([term, domain]) => {
      const facts = { evidence, term, domainWording: domain.wording };
      return [term, TERM_SIGNALS.map(({ value }) => value(facts))];
    }),
  );
}

function describePair(
  term: number,
  parent: string,
  ties: Ties,
  termFeatures: number[],
  { ontology, below, rejected, evidence, nodes }: Round,
): TermRow {
  const child = nodes.nodeOf(term);
  const [descendants, rejectedAbove] = [below(parent), rejected.parents(child)];
  // A decided pair is described as it would be without its own verdict.
  const branchSize = descendants.size - Number(descendants.has(child));
  const rejectedElsewhere = rejectedAbove.length - Number(rejectedAbove.includes(parent));
  const listTotal = evidence.linkTotals.coordinated[term] + 1;
  const facts = { ties, listTotal, branchSize, branchShare: branchSize / ontology.concepts.length, rejectedElsewhere };
  const features = termFeatures.slice();
  for (const { value } of PAIR_SIGNALS) features.push(value(facts));
  return {
    child,
    parent,
    term,
    features,
    firstGuess: 0,
    resemblance: Math.sqrt(ties.nearby) + Math.sqrt(ties.documents),
    higher: 0,
    lower: 0,
    rival: 0,
    rivalLead: 0,
    likelySiblings: ties.listed / listTotal,
    likelyParents: 0,
  };
}

function vouchForNeighbours({ term, firstGuess }: TermRow, branch: Map<number, TermRow>, evidence: TextEvidence): void {
  const { starts, columns, kinds, values } = evidence.links;
  const { coordinated, above } = evidence.linkTotals;
  for (let link = starts[term]; link < starts[term + 1]; link++) {
    const other = branch.get(columns[link]);
    if (!other) continue;
    const support = firstGuess * values[link];
    if (kinds[link] === KIND.coordinated) other.likelySiblings += support / (coordinated[other.term] + 1);
    else if (kinds[link] <= KIND.defined) other.likelyParents += support / (above[other.term] + 1);
  }
}

/** A term is compared with this many of its likeliest parents. */
const RIVALS = 8;

function compareOptions(options: TermRow[], { above, below }: Round): void {
  const likeliest = options.sort((a, b) => b.firstGuess - a.firstGuess).slice(0, RIVALS);
  for (const row of options) {
    const [higher, lower] = [above(row.parent), below(row.parent)];
    for (const { parent, firstGuess, resemblance } of likeliest) {
      if (higher.has(parent)) row.higher = Math.max(row.higher, firstGuess);
      else if (lower.has(parent)) row.lower = Math.max(row.lower, firstGuess);
      else if (parent !== row.parent) {
        row.rival = Math.max(row.rival, firstGuess);
        row.rivalLead = Math.max(row.rivalLead, resemblance - row.resemblance);
      }
    }
  }
}
