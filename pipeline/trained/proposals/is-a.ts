import { compareText, unique } from "../../collections.js";
import { readConcepts } from "../../graphs/concepts.js";
import { readDoubts, readTree } from "../../graphs/tree.js";
import type { TextRound } from "../../learner/learner.js";
import { pairKey } from "../../learner/ontology.js";
import { firstMention, suggestedKind, supportingPassages } from "../../learner/passages.js";
import { type RankedPair, rankByGain } from "../../learner/ranking.js";
import { isTermId } from "../../learner/term-nodes.js";
import type { Graphs } from "../../store/graphs.js";
import { Hierarchy } from "../../taxonomy/hierarchy.js";
import { termKey } from "../../text/term-key.js";
import { type LearnerName, readApiNames, readDismissedTerms } from "../learning.js";
import { type Ranking, readRound, readTagRanking, readTextRanking, readTextRound } from "../ranking.js";
import { type IsWanted, type LazyProposal, type Proposal, QUOTES_SHOWN, uniqueQuotes } from "./proposal.js";
import { readApisByTag, taggedPassages } from "./tagged-passages.js";

const ALTERNATIVES = 3;
/** A term of the APIs' descriptions is seldom as useful as one of the documents that were imported to learn from. */
const DESCRIPTION_WORTH = 0.2;
const REMARKS = { edge: "In the taxonomy until it is rejected", grouping: "Grouped there until it is rejected" };

/** The most that a question of the texts can gain. */
export const textWorth = (graphs: Graphs): number => (graphs.has("documents") ? 1 : DESCRIPTION_WORTH);

/** The is-a questions of one revision. All that it gives can be accepted together: none closes a cycle with the others. */
export class IsAQuestions {
  private readonly asked = new Set<string>();
  private together?: Hierarchy;

  constructor(
    private readonly graphs: Graphs,
    private readonly learner: LearnerName,
    private readonly isWanted: IsWanted,
  ) {}

  /** About known concepts, best first. */
  async ofTags(): Promise<Iterable<LazyProposal>> {
    const ranking = await readTagRanking(this.graphs, this.learner);
    return this.questions(ranking, rankByGain(ranking.children, ranking));
  }

  /** What the texts say, best first. */
  async ofTexts(): Promise<Iterable<LazyProposal>> {
    const ranking = await readTextRanking(this.graphs, this.learner);
    return this.questions(ranking, rankByGain(ranking.children, ranking), await readTextRound(this.graphs));
  }

  /** The edges that are in the taxonomy without review, the least sure first. */
  async machineMade(): Promise<Iterable<LazyProposal>> {
    const ranking = await readTagRanking(this.graphs, this.learner);
    const edges = ranking.children
      .flatMap((child) => ranking.placeOf?.(child) ?? [])
      .filter(({ standing }) => standing === "edge")
      .sort((a, b) => a.probability - b.probability || compareText(a.child, b.child))
      .map((estimate) => ({ estimate, gain: (1 - estimate.probability) * ranking.reach(estimate.child) }));
    return this.questions(ranking, edges);
  }

  private async questions(
    ranking: Ranking,
    pairs: Iterable<RankedPair>,
    texts?: TextRound,
  ): Promise<Iterable<LazyProposal>> {
    const { graphs, asked, isWanted } = this;
    const [concepts, round, dismissed] = await Promise.all([
      readConcepts(graphs),
      readRound(graphs),
      readDismissedTerms(graphs),
    ]);
    const apiNames = texts ? await readApiNames(graphs) : new Set();
    this.together ??= new Hierarchy(round.ontology.edges);
    const { together } = this;
    const proposalOf = ({ estimate, gain }: RankedPair): LazyProposal | undefined => {
      const { child, parent, probability } = estimate;
      if (!isWanted(child, parent, probability) || asked.has(pairKey(estimate))) return undefined;
      const childIri = concepts.get(child)?.iri;
      const label = childIri
        ? concepts.labelOf(child)
        : (round.waiting.get(child)?.[0] ?? texts?.nodes.newTerm(child)?.label);
      if (label === undefined || !concepts.get(parent) || together.wouldCycle(child, parent)) return undefined;
      if (!childIri && (dismissed.has(termKey(label)) || (isTermId(child) && apiNames.has(termKey(label)))))
        return undefined;
      asked.add(pairKey(estimate));
      together.add({ child, parent });
      const standing = "standing" in estimate ? estimate.standing : undefined;
      const proposal: LazyProposal = {
        id: `is-a ${child} ${parent}`,
        type: "is-a",
        child: label,
        parent: concepts.labelOf(parent),
        childIri,
        parentIri: parent,
        probability,
        standing,
        remark: standing ? REMARKS[standing] : childIri ? "Proposed parent" : "A new term",
        gain: texts ? gain * textWorth(graphs) : gain,
        isOpen:
          !standing || (standing === "grouping" && ranking.candidatesOf(child).some((pair) => pair.parent === parent)),
        ruling: { type: "is-a", verdict: "accept", child: childIri ?? label, parent },
        explain: () => detailsOf(graphs, proposal, estimate, ranking, texts),
      };
      return proposal;
    };
    return (function* () {
      for (const pair of pairs) {
        const proposal = proposalOf(pair);
        if (proposal) yield proposal;
      }
    })();
  }
}

async function detailsOf(
  graphs: Graphs,
  { child: label, childIri, parent: parentLabel, standing }: LazyProposal,
  estimate: RankedPair["estimate"],
  { candidatesOf }: Ranking,
  read?: TextRound,
): ReturnType<LazyProposal["explain"]> {
  const { child, parent } = estimate;
  const [concepts, round, tree, doubts, apisWith] = await Promise.all([
    readConcepts(graphs),
    readRound(graphs),
    readTree(graphs),
    readDoubts(graphs),
    readApisByTag(graphs),
  ]);
  // Reading the descriptions for patterns takes seconds, which a pair of tags is not worth.
  const texts = read ?? (graphs.has("documents") ? await readTextRound(graphs) : undefined);
  const stated = texts ? supportingPassages(estimate, texts, QUOTES_SHOWN) : [];
  const tagged = isTermId(child)
    ? []
    : await taggedPassages(graphs, [childIri ?? label, parent], [label, parentLabel], QUOTES_SHOWN);
  const evidence = uniqueQuotes([...stated, ...tagged]);
  const ownUse = async () =>
    texts ? firstMention(child, texts) : taggedPassages(graphs, [childIri ?? label], [label], 1);
  const signals = estimate.explain();
  const { hierarchy, rejected } = round;
  const isNamed = signals.some(({ name }) => name === "head-word");
  const kind =
    standing === "grouping"
      ? "broader"
      : standing === "edge"
        ? hierarchy.edge(child, parent)?.kind
        : isNamed
          ? "kind-of"
          : suggestedKind(estimate, round, texts);

  const likeliest = candidatesOf(child);
  const [held] = round.settled.has(child) ? [] : tree.parents(child);
  const branches = (doubts.get(child)?.next ?? []).flatMap((head) => concepts.get(head)?.iri ?? []);
  // Rejecting the parent also rules out all that lies under it.
  const mayBeNext = (other: string): boolean =>
    other !== parent &&
    !round.above(other).has(parent) &&
    !rejected.edge(child, other) &&
    !hierarchy.wouldCycle(child, other) &&
    !hierarchy.wouldImply({ child, parent: other }, rejected) &&
    !(round.settled.has(child) && round.above(child).has(other));
  const others = unique([...likeliest.map((pair) => pair.parent), ...(held ? [held] : []), ...branches]);
  const alternatives = others
    .filter((other) => concepts.get(other) && mayBeNext(other))
    .slice(0, ALTERNATIVES)
    .map((other): Proposal["alternatives"][number] => ({
      parent: concepts.labelOf(other),
      parentIri: other,
      probability: likeliest.find((pair) => pair.parent === other)?.probability,
      ruling: {
        type: "is-a",
        verdict: "accept",
        child: childIri ?? label,
        parent: other,
        kind: kind === "instance-of" ? kind : "broader",
      },
    }));

  const branch = [childIri ?? label, ...tree.descendants(child)];
  return {
    kind,
    apis: new Set(branch.flatMap((tag) => apisWith.get(tag) ?? [])).size,
    concepts: branch.length,
    alternatives,
    evidence: evidence.length > 0 ? evidence : await ownUse(),
    signals,
  };
}
