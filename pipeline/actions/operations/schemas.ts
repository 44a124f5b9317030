import { z } from "zod";
import { RULING, VERDICT } from "../../decisions/schema.js";

const texts = z.array(z.string());
const score = z.number().min(0).max(1);
const concept = z.object({ iri: z.string(), label: z.string() });
const api = z.object({ iri: z.string(), id: z.string(), name: z.string().optional() });
const reason = z.string().optional().describe("Why there are no results, when there are none.");

export const SearchResults = z.object({
  total: z.int(),
  offset: z.int(),
  results: z.array(
    api.extend({
      score: z.number(),
      description: z.string(),
      url: z.string().optional(),
      concepts: z.array(concept),
      words: texts.describe("The query's words that its text has."),
      via: z.array(concept).describe("The concepts through which the query reached it."),
    }),
  ),
  facets: z.array(concept.extend({ count: z.int() })),
});

export const SimilarApis = z.object({
  api: api.optional(),
  results: z.array(api.extend({ score, description: z.string(), words: texts, concepts: z.array(concept) })),
  reason,
});

export const Suggestions = z.object({
  iri: z.string().optional(),
  id: z.string(),
  name: z.string().optional(),
  tags: z.array(
    z.object({
      label: z.string(),
      score,
      concept: z.string().optional().describe("A key phrase that is no tag yet has none."),
      words: texts,
      broader: z.array(concept),
      basis: z.string(),
    }),
  ),
  topics: z.array(z.object({ concept: z.string(), label: z.string(), score })),
  reason,
});

export const Proposal = z.object({
  id: z.string(),
  type: z.enum(["is-a", "same", "concept", "link", "tag"]),
  child: z.string(),
  parent: z.string().describe('Empty when the type is "concept".'),
  childIri: z.string().optional().describe("Left out while the child is no concept."),
  parentIri: z.string().optional(),
  kind: z.string().optional(),
  probability: score,
  standing: z
    .string()
    .optional()
    .describe("It is in effect until it is rejected, as an edge, a grouping, a merge or a link."),
  remark: z.string(),
  gain: z.number().describe("What a decision is expected to put right."),
  apis: z.int(),
  concepts: z.int(),
  alternatives: z
    .array(z.object({ parent: z.string(), parentIri: z.string(), probability: score.optional(), ruling: RULING }))
    .describe("The next best parents."),
  evidence: z.array(
    z.object({
      quote: z.string(),
      document: z.string(),
      title: z.string().optional(),
      start: z.int().optional(),
      reason: z.string(),
    }),
  ),
  signals: z.array(z.object({ name: z.string(), meaning: z.string(), value: z.number(), logOdds: z.number() })),
  ruling: RULING.describe("POST it to /v1/decisions, with your verdict."),
});

export const Decision = z.object({
  id: z.string(),
  batch: z.string(),
  type: z.string(),
  child: z.string(),
  parent: z.string(),
  verdict: VERDICT,
  kind: z.string().optional(),
  summary: z.string(),
  sentence: z.string().describe("What it did."),
  agent: z.boolean().optional(),
  time: z.string(),
  reviewer: z.string().optional(),
  orphaned: z.boolean().optional().describe("Its concept or API is in no source now."),
});

export const DecideReport = z.object({
  recorded: z.array(Decision),
  batch: z.string().optional().describe("Undo takes it, to take back these decisions and no others."),
  created: texts.describe("The labels of the concepts that were made."),
  warnings: texts,
});
