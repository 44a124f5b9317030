import type { Overview } from "../actions/overview.js";
import type { RunReport } from "../actions/run.js";
import type { Settings } from "../store/settings.js";
import { optionName } from "../text/option-name.js";
import { describeImport } from "./import-options.js";
import { count, table } from "./output.js";

const ORPHANS_SHOWN = 10;
const TOPICS_SHOWN = 10;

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
  return table(
    ["Setting", "Value"],
    rows.map(([key, value]) => [optionName(key), [value].flat().join(", ")]),
  );
}

function describeTopics({ topics }: RunReport): string[] {
  if (topics.length === 0) return [];
  const rows = topics.slice(0, TOPICS_SHOWN).map(({ label, apis, words }) => [label, apis, words.join(", ")]);
  const more = topics.length - rows.length;
  return ["", ...table(["Topic", "APIs", "Words"], rows), ...(more ? [`and ${count(more, "more topic")}`] : [])];
}

function nextSteps({ topics, untaggedApis, concepts, apis }: RunReport, projectOption: string): string[] {
  const steps = [
    [untaggedApis, "suggest", `tags for the ${count(untaggedApis, "API")} with none`],
    [concepts, "taxonomy", "the concepts as a tree"],
    [topics.length, "topics", "every topic with its tags and words"],
    [concepts, "review", "accept or reject proposed is-a pairs"],
    [apis, "query", "the saved SPARQL queries"],
    [true, "serve", "the workbench in your browser"],
  ].filter(([isUseful]) => isUseful);
  const [, ...lines] = table(
    ["", ""],
    steps.map(([, command, purpose]) => [`tagloom ${command}${projectOption}`, `${purpose}`]),
  );
  return ["", "Try next:", ...lines.map((line) => `  ${line}`)];
}

/** `projectOption` is what the suggested commands need in order to find the project. */
export function describeRun(report: RunReport, projectOption: string): string[] {
  return [
    ...report.imports.flatMap(describeImport),
    ...describeOverview(report),
    ...report.stages.flatMap(({ notes }) => notes),
    ...(report.stages.every(({ skipped }) => skipped) ? ["Nothing had changed, so no stage ran."] : []),
    ...describeTopics(report),
    ...nextSteps(report, projectOption),
  ];
}
