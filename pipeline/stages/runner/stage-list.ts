import ancestors from "../ancestors.js";
import branches from "../branches.js";
import concepts from "../concepts.js";
import embeddings from "../embeddings.js";
import evaluation from "../evaluation.js";
import grow from "../grow.js";
import learnedEdges from "../learned-edges.js";
import linkCandidates from "../link-candidates.js";
import links from "../links.js";
import proposals from "../proposals.js";
import scheme from "../scheme.js";
import similarities from "../similarities.js";
import spellings from "../spellings.js";
import suggestions from "../suggestions.js";
import tagTopics from "../tag-topics.js";
import taxonomy from "../taxonomy.js";
import themes from "../themes.js";
import topicLinks from "../topic-links.js";
import topics from "../topics.js";
import type { Stage } from "./stage.js";

/** The runner orders them by the graphs that they read and write. */
export const STAGES: readonly Stage[] = [
  embeddings,
  spellings,
  grow,
  concepts,
  scheme,
  themes,
  tagTopics,
  linkCandidates,
  links,
  learnedEdges,
  branches,
  taxonomy,
  ancestors,
  topics,
  topicLinks,
  evaluation,
  proposals,
  similarities,
  suggestions,
];
