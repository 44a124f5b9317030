import { compareText } from "../../collections.js";
import { readConcepts } from "../../graphs/concepts.js";
import { readReplay } from "../../graphs/replay.js";
import { readSpellings } from "../../graphs/spellings.js";
import { firstMention, type SupportingQuote } from "../../learner/passages.js";
import { reachOf } from "../../learner/ranking.js";
import { logit } from "../../maths/logistic-regression.js";
import type { Graphs } from "../../store/graphs.js";
import { termKey } from "../../text/term-key.js";
import { readDismissedTerms } from "../learning.js";
import { readRound, readTextRound } from "../ranking.js";
import { type IsWanted, type LazyProposal, QUOTES_SHOWN, uniqueQuotes } from "./proposal.js";
import { readApisByTag, taggedPassages } from "./tagged-passages.js";

/** A concept with no parent adds less than a label or an edge does. */
const CONCEPT_WORTH = 0.25;
/** The number of APIs at which a tag is as likely as not to deserve a concept. */
const EVEN_USES = 3;

const signalOf = (name: string, meaning: string, value: number, probability: number) => [
  { name, meaning, value, logOdds: logit(Math.min(0.99, probability)) },
];

/** Likely synonyms, and the doubtful merges that were made. For a tag and a thesaurus concept it means a new label. */
export async function synonymProposals(graphs: Graphs, isWanted: IsWanted): Promise<LazyProposal[]> {
  const [concepts, bySpelling, byMeaning, replay, { waiting }, apisWith] = await Promise.all([
    readConcepts(graphs),
    readSpellings(graphs),
    readSpellings(graphs, "near-synonyms"),
    readReplay(graphs),
    readRound(graphs),
    readApisByTag(graphs),
  ]);
  const { wereCompared } = replay;
  // Whoever put one under the other has said that they differ.
  const settled = new Set(
    replay.given.edges.flatMap(({ child, parent, origin }) =>
      origin === "ontology" ? [] : [child, parent].sort().join(" "),
    ),
  );
  const confirmed = new Set(replay.ofType("label").map(({ label }) => label));
  const waitingByLabel = new Map(Array.from(waiting, ([iri, [label]]) => [label, { iri, label }]));
  const conceptOf = (label: string) => concepts.ofTag(label) ?? concepts.matching(label)[0];
  const inUse = async (iri: string, tag: string): Promise<SupportingQuote[]> => {
    const tagged = await taggedPassages(graphs, [tag], [tag], 1);
    return tagged.length > 0 || !graphs.has("documents") ? tagged : firstMention(iri, await readTextRound(graphs));
  };

  const likelySynonyms = [...bySpelling.likelySynonyms, ...byMeaning.likelySynonyms];
  const found = likelySynonyms.flatMap(({ spelling, other, probability, reason, merged }): LazyProposal | [] => {
    const [child, parent] = [conceptOf(spelling) ?? waitingByLabel.get(spelling), conceptOf(other)];
    if (!child || !parent || !isWanted(child.iri, parent.iri, probability)) return [];
    const pair = merged ? spelling : [child.iri, parent.iri].sort().join(" ");
    const isOpen = merged
      ? child === parent && !confirmed.has(spelling)
      : child !== parent && !wereCompared(child.iri, parent.iri);
    if (!isOpen || settled.has(pair)) return [];
    settled.add(pair);
    const childIri = merged ? undefined : concepts.get(child.iri)?.iri;
    const apis = apisWith.get(childIri ?? spelling)?.length ?? 0;
    return {
      id: `same ${merged ? spelling : child.iri} ${parent.iri}`,
      type: "same",
      child: merged ? spelling : child.label,
      parent: parent.label,
      childIri,
      parentIri: parent.iri,
      probability,
      standing: merged ? "merge" : undefined,
      remark: merged ? "Merged until it is rejected" : "Likely synonyms",
      ruling: merged
        ? { type: "label", verdict: "accept", concept: parent.iri, label: spelling }
        : { type: "same", verdict: "accept", concept: childIri ?? child.label, into: parent.iri },
      gain: (merged ? 1 - probability : probability) * reachOf(1 + apis),
      explain: async () => ({
        apis,
        concepts: 2,
        evidence: uniqueQuotes([...(await inUse(child.iri, spelling)), ...(await inUse(parent.iri, other))]),
        signals: signalOf("spelling", reason, 1, probability),
      }),
    };
  });
  return found.sort((a, b) => b.gain - a.gain);
}

/** The tags that wait outside a closed vocabulary, as concepts of their own. */
export async function conceptProposals(graphs: Graphs, isWanted: IsWanted): Promise<LazyProposal[]> {
  const [{ waiting }, apisWith, dismissed] = await Promise.all([
    readRound(graphs),
    readApisByTag(graphs),
    readDismissedTerms(graphs),
  ]);
  return [...waiting]
    .filter(([, [label]]) => !dismissed.has(termKey(label)))
    .map(([iri, spellings]): LazyProposal => {
      const apis = spellings.reduce((sum, tag) => sum + (apisWith.get(tag)?.length ?? 0), 0);
      const [label, probability] = [spellings[0], apis / (apis + EVEN_USES)];
      return {
        id: `concept ${iri}`,
        type: "concept",
        child: label,
        parent: "",
        probability,
        remark: "A tag that the vocabulary lacks",
        ruling: { type: "concept", verdict: "accept", concept: label },
        gain: CONCEPT_WORTH * probability * reachOf(1 + apis),
        explain: async () => ({
          apis,
          evidence: await taggedPassages(graphs, [label], [label], QUOTES_SHOWN),
          signals: signalOf("uses", "APIs have the tag, and the vocabulary lacks it", apis, probability),
        }),
      };
    })
    .filter(({ probability }) => isWanted(undefined, undefined, probability))
    .sort((a, b) => b.gain - a.gain || compareText(a.id, b.id));
}
