import { groupBy, obtain } from "../../collections.js";
import { KIND } from "../evidence/links.js";
import type { TextEvidence } from "../evidence/text-evidence.js";
import type { TextRound } from "../learner.js";
import type { Pair } from "../ontology.js";
import { type IsAEvidence, PairWriter, signal } from "../pair-table.js";
import { BranchReader, Ties } from "./branch-ties.js";
import { PAIR_SIGNALS, type PairFacts, type RivalFacts, SURROUNDING_SIGNALS, TERM_SIGNALS } from "./terms.js";

interface TermRow extends Pair, PairFacts, RivalFacts {
  term: number;
  /** The values of TERM_SIGNALS. */
  ofTerm: number[];
  firstGuess: number;
  resemblance: number;
}

/** A candidate below this probability does not speak for its neighbours. */
const LEAST_VOUCHING = 0.1;

const SIGNALS = [
  ...TERM_SIGNALS.map(({ name, meaning }, at) => signal(name, meaning, ({ ofTerm }: TermRow) => ofTerm[at])),
  ...PAIR_SIGNALS,
];

/** Every (term, concept) pair that the texts give a reason for, with its signals under the ontology as it stands. */
export function termEvidence(round: TextRound): IsAEvidence {
  const { evidence, below, rejected } = round;
  const concepts = round.ontology.concepts.map(({ iri }) => iri).sort();
  const reader = new BranchReader(round);
  const tied = concepts.map((parent) => reader.candidatesUnder(parent));
  const described = describeTerms(tied, concepts, reader, evidence);
  const rows = concepts.flatMap((parent, at) =>
    Array.from(tied[at], ([term, ties]) => describePair(term, parent, ties, described.get(term) ?? [], round)),
  );
  const numbers = new Map<string, number>();
  const numberOf = (node: string): number => obtain(numbers, node, () => numbers.size);
  const writer = new PairWriter<TermRow>(SIGNALS);
  for (const row of rows) writer.add(numberOf(row.child), numberOf(row.parent), row);
  const alone = writer.finish([...numbers.keys()]);

  return {
    alone,
    amongRivals(table, estimates) {
      rows.forEach((row, at) => {
        row.firstGuess = estimates[at];
        row.likelySiblings = row.ties.listed / row.listTotal;
        row.likelyParents = row.higher = row.lower = row.rival = row.rivalLead = 0;
      });
      for (const [parent, own] of groupBy(rows, (row) => row.parent)) {
        const branch = new Map(own.map((row) => [row.term, row]));
        for (const row of own) {
          const isOpen = row.firstGuess >= LEAST_VOUCHING && !below(parent).has(row.child);
          if (isOpen && !rejected.edge(row.child, parent)) vouchForNeighbours(row, branch, evidence);
        }
      }
      for (const options of groupBy(rows, ({ term }) => term).values()) compareOptions(options, round);
      const rivals = new PairWriter(SURROUNDING_SIGNALS, table);
      for (const [at, row] of rows.entries()) rivals.extend(at, row);
      return rivals.finish(alone.nodes);
    },
  };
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
  ofTerm: number[],
  { ontology, below, rejected, evidence, nodes }: TextRound,
): TermRow {
  const child = nodes.nodeOf(term);
  const [descendants, rejectedAbove] = [below(parent), rejected.parents(child)];
  // A decided pair is described as it would be without its own verdict.
  const branchSize = descendants.size - Number(descendants.has(child));
  const rejectedElsewhere = rejectedAbove.length - Number(rejectedAbove.includes(parent));
  return {
    child,
    parent,
    term,
    ofTerm,
    ties,
    listTotal: evidence.linkTotals.coordinated[term] + 1,
    branchSize,
    branchShare: branchSize / ontology.concepts.length,
    rejectedElsewhere,
    firstGuess: 0,
    resemblance: Math.sqrt(ties.nearby) + Math.sqrt(ties.documents),
    higher: 0,
    lower: 0,
    rival: 0,
    rivalLead: 0,
    likelySiblings: 0,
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

function compareOptions(options: TermRow[], { above, below }: TextRound): void {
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
