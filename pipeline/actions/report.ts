import { pathToFileURL } from "node:url";
import { readDecisions } from "../graphs/decisions.js";
import { packageFile } from "../package-files.js";
import type { Readable } from "../store/graphs.js";
import type { Comparison } from "../topics/comparison.js";
import { type Dendrogram, dendrogram } from "./dendrogram.js";
import { topicEvaluation } from "./evaluate.js";
import { type Overview, overview } from "./overview.js";
import { publicWorkingView } from "./public-view.js";
import { type TaxonomyEntry, taxonomy } from "./taxonomy.js";
import { type TopicEntry, topics } from "./topics.js";

export interface ReportData {
  overview: Overview;
  concepts: TaxonomyEntry[];
  topics: TopicEntry[];
  dendrogram: Dendrogram;
  comparison?: Comparison;
}

/**
 * The overview, the topics and the figures as one HTML page, with no script and nothing to fetch. People pass a report
 * on, so it is drawn from the public view.
 */
export async function report(project: Readable): Promise<string> {
  const whole = await project.read();
  const graphs = await publicWorkingView(whole);
  const data: ReportData = {
    overview: { ...(await overview(graphs)), decisions: (await readDecisions(whole)).length },
    concepts: await taxonomy(graphs),
    topics: await topics(graphs),
    dendrogram: await dendrogram(graphs),
    comparison: await topicEvaluation(graphs),
  };
  // The page is made by the workbench's own components and charts, which Vite has bundled for Node.
  const { renderReport } = await import(pathToFileURL(packageFile("dist/web/report/render.js")).href);
  return renderReport(data);
}
