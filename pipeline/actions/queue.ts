import type { Ruling } from "../decisions/decision.js";
import { readApis } from "../graphs/apis.js";
import type { Graphs } from "../store/graphs.js";
import { linksToReview } from "./links.js";
import { type Proposal, proposals } from "./proposals.js";
import { suggestionQueue } from "./suggest.js";

export interface Quote {
  text: string;
  /** The IRI of the document or API that says it. */
  document?: string;
  title?: string;
  start?: number;
  reason?: string;
}

/** A question for a reviewer, in one shape whether it is about an edge, a synonym, a link or a tag. */
export interface QueueItem {
  id: string;
  /** A term that is no concept yet has no IRI. */
  subject: { label: string; iri?: string };
  object?: { label: string; iri?: string };
  score: number;
  remark: string;
  /** What accepting it records. */
  ruling: Ruling;
  quotes: Quote[];
  signals: { meaning: string; logOdds?: number }[];
  /** What to mark in the quotes, if not the two labels. */
  words?: string[];
}

interface Bounds {
  threshold: number;
  top: number;
}

/** A weaker signal would be shown as 0.0. */
const LEAST_LOG_ODDS = 0.05;

const REASONS = {
  stated: "says so",
  "stated-below": "says so of a narrower concept",
  listed: "lists it with a narrower concept",
  tagged: "tagged so",
  description: "its description",
  mention: "only mentions it",
};

function ofProposal(proposal: Proposal, remark: string): QueueItem {
  const { id, child, childIri, parent, parentIri, probability, ruling, evidence, signals } = proposal;
  return {
    id,
    subject: { label: child, iri: childIri },
    object: parent ? { label: parent, iri: parentIri } : undefined,
    score: probability,
    remark,
    ruling,
    quotes: evidence.map(({ quote, document, title, start, reason }) => ({
      text: quote,
      document,
      title,
      start,
      reason: REASONS[reason],
    })),
    signals: signals
      .filter(({ logOdds }) => Math.abs(logOdds) >= LEAST_LOG_ODDS)
      .map(({ meaning, logOdds }) => ({ meaning, logOdds })),
  };
}

export const QUEUES = {
  async proposed(graphs: Graphs, bounds: Bounds): Promise<QueueItem[]> {
    const found = await proposals(graphs, { ...bounds, type: ["is-a", "same", "concept"] });
    return found.map((proposal) => ofProposal(proposal, proposal.remark));
  },

  async learned(graphs: Graphs, bounds: Bounds): Promise<QueueItem[]> {
    const edges = await proposals(graphs, { ...bounds, machineMade: true });
    return edges.map((edge) => ofProposal(edge, "Learned: in the taxonomy until it is rejected"));
  },

  async links(graphs: Graphs, { threshold, top }: Bounds): Promise<QueueItem[]> {
    const links = (await linksToReview(graphs)).filter(({ score = 0 }) => score >= threshold).slice(0, top);
    return links.map(({ concept, label, target, targetLabel, description, score = 0, reason, published }) => ({
      id: `${concept} ${target}`,
      subject: { label, iri: concept },
      object: { label: targetLabel },
      score,
      remark: published ? "Linked: published until it is rejected" : "Proposed link",
      ruling: { type: "link", verdict: "accept", concept, target },
      quotes: description ? [{ text: description, reason: target }] : [],
      signals: reason ? [{ meaning: reason }] : [],
    }));
  },

  async tags(graphs: Graphs, { threshold, top }: Bounds): Promise<QueueItem[]> {
    const suggestions = await suggestionQueue(graphs, { limit: top, minScore: threshold });
    const descriptions = new Map((await readApis(graphs)).map(({ iri, description }) => [iri, description]));
    return suggestions.map(({ api, concept, label, score, words }) => ({
      id: `${api.iri} ${concept ?? label}`,
      subject: { label: api.name ?? api.id, iri: api.iri },
      object: { label, iri: concept },
      score,
      remark: "Suggested tag",
      words: [label, ...words],
      ruling: { type: "tag", verdict: "accept", api: api.iri, concept: concept ?? label },
      quotes: [{ text: descriptions.get(api.iri) ?? "", reason: "Its description" }].filter(({ text }) => text),
      signals: words.length ? [{ meaning: `The words that point to it: ${words.join(", ")}` }] : [],
    }));
  },
};

export type QueueName = keyof typeof QUEUES;
