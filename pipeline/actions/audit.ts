import type { Ruling } from "../decisions/decision.js";
import { TagloomError } from "../errors.js";
import { readReplay } from "../graphs/replay.js";
import { checked, wholeNumber } from "../ranges.js";
import type { Graphs, Readable } from "../store/graphs.js";
import { auditTags, type TagFinding } from "../suggest/audit.js";
import { rounded } from "../suggest/bounds.js";
import { type Progress, readAdvisor } from "../trained/advisor.js";
import { SUGGESTER_INPUTS } from "../trained/suggester-inputs.js";
import {
  type ApiSummary,
  apiSummary,
  type ConceptSummary,
  conceptSummary,
  readLineage,
  readTaggedCatalogue,
  type TaggedCatalogue,
} from "../trained/tagged-catalogue.js";

export type FindingKind = TagFinding["kind"];

export interface Finding {
  kind: FindingKind;
  /** The number of taggings that a fix can be expected to put right. */
  gain: number;
  concept: ConceptSummary;
  /** For a wrong or missing tag. */
  api?: ApiSummary;
  /** For a near-synonym, the commoner concept to merge it into. */
  into?: ConceptSummary;
  /** The evidence, in a sentence. */
  reason: string;
  /** What `decide` takes to put it right. A rare or broad tag has no single fix. */
  fix?: Ruling;
}

export interface Audit {
  /** Of all findings, listed or not. */
  counts: Record<FindingKind, number>;
  /** The largest gain first. */
  findings: Finding[];
  /** APIs with no tag at all. */
  untaggedApis: number;
}

export interface AuditOptions {
  kinds?: readonly FindingKind[];
  /** The most findings of each kind; 10 by default. */
  top?: number;
  onProgress?: Progress;
}

const KINDS: FindingKind[] = ["wrong", "missing", "synonyms", "rare", "broad"];

function readFindings(graphs: Graphs, onProgress?: Progress): Promise<TagFinding[]> {
  return graphs.remember("audit", { ...SUGGESTER_INPUTS, persist: true }, async (inputs) => {
    const [{ tagging, verdicts, tagOf, concepts }, lineage, advisor, replay] = await Promise.all([
      readTaggedCatalogue(inputs),
      readLineage(inputs),
      readAdvisor(inputs, onProgress),
      inputs.has("decisions") ? readReplay(inputs) : undefined,
    ]);
    const wereCompared = replay?.wereCompared ?? (() => false);
    return auditTags({
      tagging,
      lineage,
      scores: tagging.tags.map((_, api) => advisor.assess(api)),
      isConfirmed: (api, tag) => verdicts.get(api)?.some(({ concept }) => tagOf(concept.iri) === tag) ?? false,
      areDistinct: (tag, other) => wereCompared(concepts.all[tag].iri, concepts.all[other].iri),
    });
  });
}

const percent = (share: number): string => (share < 0.01 ? "under 1%" : `${Math.round(100 * share)}%`);

function reasonFor(finding: TagFinding, apiCount: number): string {
  switch (finding.kind) {
    case "wrong":
      return `Its text gives the tag ${percent(finding.score)}, against ${percent(finding.typical)} on its other APIs`;
    case "missing":
      return `Its text gives the tag ${percent(finding.score)}`;
    case "synonyms":
      return `They are ${percent(finding.score)} interchangeable`;
    case "rare":
      return finding.uses === 1 ? "On one API only" : `On ${finding.uses} APIs only`;
    case "broad":
      return `On ${percent(finding.uses / apiCount)} of the APIs, whose texts give it ${percent(finding.score)} on average`;
  }
}

function described(finding: TagFinding, catalogue: TaggedCatalogue): Finding {
  const { kind, gain, tag } = finding;
  const concept = conceptSummary(catalogue, tag);
  const common = { kind, gain: rounded(gain), concept, reason: reasonFor(finding, catalogue.apis.length) };
  if ("api" in finding) {
    const api = apiSummary(catalogue.apis[finding.api]);
    const verdict = kind === "missing" ? "accept" : "reject";
    return { ...common, api, fix: { type: "tag", verdict, api: api.iri, concept: concept.iri } };
  }
  if (finding.kind !== "synonyms") return common;
  const into = conceptSummary(catalogue, finding.into);
  return { ...common, into, fix: { type: "same", verdict: "accept", concept: concept.iri, into: into.iri } };
}

/** Tags that look wrong or missing, near-synonyms, and tags too rare or too broad to help. */
export async function audit(
  project: Readable,
  { kinds = KINDS, top = 10, onProgress }: AuditOptions = {},
): Promise<Audit> {
  checked(wholeNumber(), top, "The number of findings");
  const unknown = kinds.find((kind) => !KINDS.includes(kind));
  if (unknown !== undefined)
    throw new TagloomError("usage", `The kind must be one of ${KINDS.join(", ")}, not "${unknown}".`);
  const graphs = await project.read();
  const [catalogue, all] = await Promise.all([readTaggedCatalogue(graphs), readFindings(graphs, onProgress)]);
  const counts = { wrong: 0, missing: 0, synonyms: 0, rare: 0, broad: 0 };
  const listed = all.filter(({ kind }) => ++counts[kind] <= top && kinds.includes(kind));
  const untaggedApis = catalogue.tagging.tags.filter((tags) => tags.length === 0).length;
  return { counts, untaggedApis, findings: listed.map((finding) => described(finding, catalogue)) };
}
