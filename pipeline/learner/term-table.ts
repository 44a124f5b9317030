import { groupBy, obtain } from "../collections.js";
import { BranchReader, Ties } from "./branch-ties.js";
import { KIND } from "./evidence/links.js";
import type { TextEvidence } from "./evidence/text-evidence.js";
import { type FeatureTable, probabilityOf } from "./feature-table.js";
import type { Closure, Ontology, Pair } from "./ontology.js";
import type { TermNodes } from "./term-nodes.js";
import { PAIR_SIGNALS, SURROUNDING_SIGNALS, type Surroundings, TERM_SIGNALS } from "./term-signals.js";

interface TermRow extends Pair, Surroundings {
  term: number;
  features: number[];
  /** Its probability before the surroundings are known. */
  firstGuess: number;
  resemblance: number;
}

/** A term that is only listed with a branch is a candidate when the branch has this share of its lists. */
const LEAST_LIST_SHARE = 0.04;
/** A candidate below this probability does not speak for its neighbours. */
const LEAST_VOUCHING = 0.1;

/** Every (term, concept) pair that the texts give a reason for, with its signals under the ontology as it stands. */
export function termTable(
  evidence: TextEvidence,
  ontology: Ontology,
  closure: Closure,
  nodes: TermNodes,
): FeatureTable {
  const signals = [...TERM_SIGNALS, ...PAIR_SIGNALS, ...SURROUNDING_SIGNALS];
  const priorWeights = signals.map(({ priorWeight }) => priorWeight);
  const reader = new BranchReader(evidence, nodes, closure);
  const concepts = ontology.concepts.map(({ iri }) => iri).sort();
  const domainTies = reader.tiesTo(undefined, concepts);
  reader.compareProfiles(domainTies, concepts, ["wording"]);
  const [termFeatures, noTies] = [new Map<number, number[]>(), new Ties()];

  const rows = concepts.flatMap((parent) => {
    const [descendants, rejected] = [closure.descendants(parent), closure.rejectedUnder(parent)];
    const underneath = [...descendants].sort();
    const tied = reader.tiesTo(parent, underneath);
    tied.forEach((ties, term) => {
      const listed = ties.listed > LEAST_LIST_SHARE * evidence.linkTotals.coordinated[term];
      if (!(listed || ties.stated + ties.named > 0) || nodes.nodeOf(term) === parent) tied.delete(term);
    });
    reader.compareProfiles(tied, [parent, ...underneath]);

    for (const term of [...rejected].sort().flatMap((child) => nodes.termsOf(child))) {
      const { starts, columns, kinds, values } = evidence.links;
      for (let link = starts[term]; link < starts[term + 1]; link++) {
        const ties = kinds[link] === KIND.coordinated && tied.get(columns[link]);
        if (ties) ties.listedWithRejected += values[link];
      }
    }
    const branch = new Map<number, TermRow>();
    tied.forEach((ties, term) => {
      const child = nodes.nodeOf(term);
      // A decided pair is described as it would be without its own verdict.
      const branchSize = descendants.size - Number(descendants.has(child));
      const rejectedElsewhere = closure.rejectedAbove(child).size - Number(rejected.has(child));
      const [domain, branchShare] = [domainTies.get(term) ?? noTies, branchSize / concepts.length];
      const facts = { evidence, term, domain, ties, branchSize, branchShare, rejectedElsewhere };
      const features = obtain(termFeatures, term, () => TERM_SIGNALS.map(({ value }) => value(facts))).slice();
      for (const { value } of PAIR_SIGNALS) features.push(value(facts));
      const row = {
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
        likelySiblings: ties.listed / (evidence.linkTotals.coordinated[term] + 1),
        likelyParents: 0,
      };
      row.firstGuess = probabilityOf(row, priorWeights);
      branch.set(term, row);
    });
    for (const row of branch.values()) {
      const undecided = row.firstGuess >= LEAST_VOUCHING && !descendants.has(row.child) && !rejected.has(row.child);
      if (undecided) vouchForNeighbours(row, branch, evidence);
    }
    return [...branch.values()];
  });

  for (const options of groupBy(rows, ({ term }) => term).values()) compareOptions(options, closure);
  for (const row of rows) for (const { value } of SURROUNDING_SIGNALS) row.features.push(value(row));
  return { signals, rows };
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

function compareOptions(options: TermRow[], closure: Closure): void {
  const likeliest = options.sort((a, b) => b.firstGuess - a.firstGuess).slice(0, RIVALS);
  for (const row of options) {
    const [higher, lower] = [closure.ancestors(row.parent), closure.descendants(row.parent)];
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
