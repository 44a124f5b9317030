import { obtain } from "../../collections.js";
import { Accumulator } from "../../maths/accumulator.js";
import { KIND } from "../evidence/links.js";
import type { Profiles } from "../evidence/profiles.js";
import type { TextRound } from "../learner.js";

/** What the texts hold about a term and a branch: a concept and everything under it. Links count by their value. */
export class Ties {
  // Links to the concept itself.
  examples = 0;
  loosePatterns = 0;
  predicated = 0;
  defined = 0;
  head = 0;
  listedWithParent = 0;
  reversed = 0;
  // Links to the concepts underneath.
  statedBelow = 0;
  headBelow = 0;
  listed = 0;
  /** The share of each one's lists that the term takes, summed. */
  listShare = 0;
  /** Links in lists to terms that were rejected under the concept. */
  listedWithRejected = 0;
  // Links to either.
  compound = 0;
  // Cosines between the term's profiles and the branch's.
  documents = 0;
  nearby = 0;
  wording = 0;

  get isStatedOrNamed(): boolean {
    const stated = this.examples + this.loosePatterns + this.predicated + this.defined + this.statedBelow;
    return stated + this.head + this.headBelow + this.compound > 0;
  }

  addDirect(kind: number, value: number): void {
    if (kind === KIND.coordinated) this.listedWithParent += value;
    else if (kind === KIND.above) this.reversed += value;
    else if (kind === KIND.head) this.head += value;
    else if (kind === KIND.compound) this.compound += value;
    else if (kind === KIND.defined) this.defined += value;
    else if (kind === KIND["such-as"] || kind === KIND["and-other"]) this.examples += value;
    else if (kind === KIND["is-a"] || kind === KIND.apposition) this.predicated += value;
    else this.loosePatterns += value;
  }

  addBelow(kind: number, value: number, listTotal: number): void {
    if (kind === KIND.coordinated) {
      this.listed += value;
      this.listShare += value / listTotal;
    } else if (kind === KIND.head) this.headBelow += value;
    else if (kind === KIND.compound) this.compound += value;
    else if (kind <= KIND.defined) this.statedBelow += value;
  }
}

/** A term that is only listed with a branch is a candidate when the branch has this share of its lists. */
const LEAST_LIST_SHARE = 0.04;
const SPACES = ["documents", "nearby", "wording"] as const;

export class BranchReader {
  private readonly centroids: Record<keyof Profiles, Accumulator>;
  private readonly lineages = new Map<string, Set<number>>();

  constructor(private readonly round: TextRound) {
    const { documents, nearby, wording } = round.evidence.profiles;
    this.centroids = {
      documents: new Accumulator(documents.width),
      nearby: new Accumulator(nearby.width),
      wording: new Accumulator(wording.width),
    };
  }

  /** The terms that the texts give a reason to put under a concept, with their ties to its branch. */
  candidatesUnder(parent: string): Map<number, Ties> {
    const { evidence, nodes, below, rejected } = this.round;
    const underneath = [...below(parent)].sort();
    const tied = this.tiesTo(parent, underneath);
    tied.forEach((ties, term) => {
      const isListed = ties.listed > LEAST_LIST_SHARE * evidence.linkTotals.coordinated[term];
      if (!(isListed || ties.isStatedOrNamed) || nodes.nodeOf(term) === parent) tied.delete(term);
    });
    this.compareProfiles(tied, [parent, ...underneath]);

    const { starts, columns, kinds, values } = evidence.links;
    for (const term of rejected
      .children(parent)
      .sort()
      .flatMap((child) => nodes.termsOf(child))) {
      for (let link = starts[term]; link < starts[term + 1]; link++) {
        const ties = kinds[link] === KIND.coordinated && tied.get(columns[link]);
        if (ties) ties.listedWithRejected += values[link];
      }
    }
    return tied;
  }

  private tiesTo(top: string, underneath: Iterable<string>): Map<number, Ties> {
    const { starts, columns, kinds, values } = this.round.evidence.links;
    const found = new Map<number, Ties>();
    const create = (): Ties => new Ties();
    for (const term of this.round.nodes.termsOf(top)) {
      for (let link = starts[term]; link < starts[term + 1]; link++) {
        obtain(found, this.round.nodes.leadingTerm(columns[link]), create).addDirect(kinds[link], values[link]);
      }
    }
    for (const concept of underneath) {
      // A decided pair is an example to learn from, so what hangs under its child must not vouch for it.
      const lineage = this.lineageOf(concept);
      for (const term of this.round.nodes.termsOf(concept)) {
        const listTotal = this.round.evidence.linkTotals.coordinated[term];
        for (let link = starts[term]; link < starts[term + 1]; link++) {
          if (kinds[link] === KIND.above || lineage.has(columns[link])) continue;
          obtain(found, this.round.nodes.leadingTerm(columns[link]), create).addBelow(
            kinds[link],
            values[link],
            listTotal,
          );
        }
      }
    }
    return found;
  }

  /** Fills in how much each term's contexts are like those of the branch's concepts. */
  compareProfiles(tied: Map<number, Ties>, branch: string[], spaces: readonly (keyof Profiles)[] = SPACES): void {
    if (tied.size === 0) return;
    const members = new Set(branch.flatMap((concept) => this.round.nodes.termsOf(concept).slice(0, 1)));
    for (const space of spaces) {
      const { starts, columns, values } = this.round.evidence.profiles[space];
      const centroid = this.centroids[space];
      centroid.clear();
      for (const term of members) centroid.addRow(this.round.evidence.profiles[space], term, 1);
      const sums = centroid.values;
      const squaredLength = centroid.touched.reduce((sum, context) => sum + sums[context] ** 2, 0);
      tied.forEach((ties, term) => {
        let product = 0;
        for (let entry = starts[term]; entry < starts[term + 1]; entry++)
          product += values[entry] * sums[columns[entry]];
        // A member is compared with the others only.
        const own = Number(product > 0 && members.has(term));
        const length = Math.sqrt(squaredLength - own * (2 * product - 1));
        ties[space] = length > 0.01 ? Math.max(0, product - own) / length : 0;
      });
    }
  }

  private lineageOf(concept: string): Set<number> {
    const { nodes, above } = this.round;
    const lineage = (): number[] => [concept, ...above(concept)].flatMap((node) => nodes.termsOf(node));
    return obtain(this.lineages, concept, () => new Set(lineage()));
  }
}
