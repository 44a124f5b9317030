import { compareText, tally } from "../../collections.js";
import { readApis } from "../../graphs/apis.js";
import { readConcepts } from "../../graphs/concepts.js";
import { readReplay } from "../../graphs/replay.js";
import { readSpellings } from "../../graphs/spellings.js";
import { firstMention, type SupportingQuote } from "../../learner/passages.js";
import { logit } from "../../maths/logistic-regression.js";
import type { Graphs } from "../../store/graphs.js";
import { termKey } from "../../text/term-key.js";
import { readDismissedTerms } from "../learning.js";
import type { Ranking } from "../ranking.js";
import { type LazyProposal, QUOTES_SHOWN, uniqueQuotes } from "./proposal.js";
import { taggedPassages } from "./tagged-passages.js";

/** A concept with no parent adds less than a label or an edge does. */
const CONCEPT_WORTH = 0.25;
/** The number of APIs at which a tag is as likely as not to deserve a concept. */
const EVEN_USES = 3;

/** Likely synonyms, which for a tag and a thesaurus concept means a new label. */
export async function synonymCandidates(graphs: Graphs, { waiting, round }: Ranking): Promise<LazyProposal[]> {
  const [concepts, { likelySynonyms }, { wereCompared }] = await Promise.all([
    readConcepts(graphs),
    readSpellings(graphs),
    readReplay(graphs),
  ]);
  const offered = new Set<string>();
  const waitingByLabel = new Map([...waiting].map(([iri, label]) => [label, { iri, label }]));
  const conceptOf = (label: string) => concepts.ofTag(label) ?? concepts.matching(label)[0];
  const inUse = async (iri: string, tag: string): Promise<SupportingQuote[]> => {
    const tagged = await taggedPassages(graphs, [tag], [tag], 1);
    return tagged.length ? tagged : firstMention(iri, round);
  };

  return likelySynonyms.flatMap(({ spelling, other, probability, reason }): LazyProposal[] => {
    const [child, parent] = [conceptOf(spelling) ?? waitingByLabel.get(spelling), conceptOf(other)];
    if (!child || !parent || child.iri === parent.iri || wereCompared(child.iri, parent.iri)) return [];
    const pair = [child.iri, parent.iri].sort().join(" ");
    if (offered.has(pair)) return [];
    // Whoever put one under the other has said that they differ.
    const isAbove = (low: string, high: string) =>
      round.ontology.accepted?.some((edge) => edge.child === low && edge.parent === high);
    if (isAbove(child.iri, parent.iri) || isAbove(parent.iri, child.iri)) return [];
    offered.add(pair);
    const childIri = concepts.get(child.iri)?.iri;
    return [
      {
        id: `same ${child.iri} ${parent.iri}`,
        type: "same",
        child: child.label,
        parent: parent.label,
        childIri,
        parentIri: parent.iri,
        probability,
        ruling: { type: "same", verdict: "accept", concept: childIri ?? child.label, into: parent.iri },
        gain: probability,
        explain: async () => ({
          evidence: uniqueQuotes([...(await inUse(child.iri, spelling)), ...(await inUse(parent.iri, other))]),
          signals: [{ name: "spelling", meaning: reason, value: 1, logOdds: logit(probability) }],
        }),
      },
    ];
  });
}

/** The tags that wait outside a closed vocabulary, as concepts of their own. */
export async function conceptCandidates(graphs: Graphs, { waiting }: Ranking): Promise<LazyProposal[]> {
  if (waiting.size === 0) return [];
  const [apis, { groups }, dismissed] = await Promise.all([
    readApis(graphs),
    readSpellings(graphs),
    readDismissedTerms(graphs),
  ]);
  const uses = tally(apis.flatMap(({ tags }) => tags));
  return groups
    .filter(({ iri, spellings }) => waiting.has(iri) && !dismissed.has(termKey(spellings[0])))
    .map(({ iri, spellings }): LazyProposal => {
      const count = spellings.reduce((sum, tag) => sum + (uses.get(tag) ?? 0), 0);
      const probability = count / (count + EVEN_USES);
      return {
        id: `concept ${iri}`,
        type: "concept",
        child: spellings[0],
        parent: "",
        probability,
        ruling: { type: "concept", verdict: "accept", concept: spellings[0] },
        gain: CONCEPT_WORTH * probability,
        explain: async () => ({
          evidence: await taggedPassages(graphs, [spellings[0]], [spellings[0]], QUOTES_SHOWN),
          signals: [
            {
              name: "uses",
              meaning: "APIs have the tag, and the vocabulary lacks it",
              value: count,
              logOdds: logit(probability),
            },
          ],
        }),
      };
    })
    .sort((a, b) => compareText(a.id, b.id));
}
