import { checked, PROBABILITY } from "../ranges.js";
import type { Readable } from "../store/graphs.js";
import {
  type ApiSummary,
  type ConceptSummary,
  conceptSummary,
  readLineage,
  readTaggedCatalogue,
} from "../trained/tagged-catalogue.js";
import { type ProjectSuggestOptions, type Suggestions, suggestForApis } from "./suggest.js";

export interface CataloguePlacement {
  /** The APIs that fit a concept, each with the concepts that fit. */
  placed: (Suggestions & ApiSummary)[];
  /** The APIs that fit none. Their tags are the nearest misses, and key phrases that could become concepts. */
  unplaced: (Suggestions & ApiSummary)[];
  /** The concepts that no API has or fits, nor any concept below them. */
  unused: ConceptSummary[];
}

/** Below this, the best concept is wrong five times in six. */
const LEAST_FIT = 0.1;

/** Places every untagged API, or those that `apis` names. A concept fits where it scores `minScore` (0.1) or more. */
export async function placeCatalogue(
  project: Readable,
  { minScore, ...options }: ProjectSuggestOptions = {},
): Promise<CataloguePlacement> {
  const leastFit = checked(PROBABILITY, minScore ?? LEAST_FIT, "The least score");
  const graphs = await project.read();
  const [catalogue, lineage] = await Promise.all([readTaggedCatalogue(graphs), readLineage(graphs)]);
  const isUsed = lineage.apisUnder.map((apis) => apis.length > 0);
  const placement: CataloguePlacement = { placed: [], unplaced: [], unused: [] };
  for (const row of await suggestForApis(graphs, options)) {
    const fitting = row.tags.filter(({ concept, score }) => concept && score >= leastFit);
    const tags = fitting.flatMap(({ concept }) => catalogue.tagOf(concept ?? "") ?? []);
    for (const tag of tags) for (const covered of [tag, ...lineage.above[tag]]) isUsed[covered] = true;
    if (tags.length) placement.placed.push({ ...row, tags: fitting });
    else placement.unplaced.push(row);
  }
  placement.unused = isUsed.flatMap((used, tag) => (used ? [] : [conceptSummary(catalogue, tag)]));
  return placement;
}
