import type { RunReport } from "../stages/actions/run.js";
import { describeImport } from "./import-options.js";
import { count } from "./output.js";

export function describeRun(report: RunReport): string[] {
  const { apis, tags, concepts, edges } = report;
  return [
    ...report.imports.flatMap(describeImport),
    `${count(apis, "API")}, ${count(tags, "tag")}, ${count(concepts, "concept")}, ${count(edges, "is-a edge")}`,
    ...report.stages.flatMap(({ notes }) => notes),
  ];
}
