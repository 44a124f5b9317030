import type { Overview } from "../stages/actions/overview.js";
import type { RunReport } from "../stages/actions/run.js";
import type { Settings } from "../store/settings.js";
import { describeImport } from "./import-options.js";
import { count, table } from "./output.js";

const ORPHANS_SHOWN = 10;

export function describeOverview({
  apis,
  tags,
  concepts,
  edges,
  decisions,
  orphanedDecisions: orphans,
}: Overview): string[] {
  const catalogue = apis ? `${count(apis, "API")} with ${count(tags, "tag")} as typed: ` : "";
  const lines = [
    `${catalogue}${count(concepts, "concept")}, ${count(edges, "is-a edge")}, ${count(decisions, "decision")}.`,
  ];
  if (orphans.length === 0) return lines;
  return [
    ...lines,
    `${count(orphans.length, "decision has", "decisions have")} no subject in the sources now, and will apply again if it returns:`,
    ...orphans.slice(0, ORPHANS_SHOWN).map(({ id, summary }) => `  ${id}. ${summary}`),
  ];
}

export function describeSettings(settings: Settings): string[] {
  const rows = Object.entries(settings).filter(([, value]) => value !== undefined);
  const optionName = (key: string) => key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  return table(
    ["Setting", "Value"],
    rows.map(([key, value]) => [optionName(key), [value].flat().join(", ")]),
  );
}

export function describeRun(report: RunReport): string[] {
  return [
    ...report.imports.flatMap(describeImport),
    ...describeOverview(report),
    ...report.stages.flatMap(({ notes }) => notes),
  ];
}
