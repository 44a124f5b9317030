import type { StoredGraph } from "../actions/stored-advice.js";
import type { Project } from "../store/project.js";
import type { HeldOutReport, RankingQuality } from "../suggest/held-out.js";
import { count, number, table, warn } from "./output.js";

/** The words of a command's last positional as one text. yargs leaves those after "--" among the loose ones. */
export const textOf = (words: string[] | undefined, [_command, ...loose]: (string | number)[]): string =>
  [...(words ?? []), ...loose].join(" ");

export const twoPlaces = (score: number): string => score.toFixed(2);

export const labelList = (concepts: { label: string }[]): string => concepts.map(({ label }) => label).join(", ");

/** Otherwise an empty answer would read as a finding. */
export async function warnIfNoApis(project: Project): Promise<void> {
  if ((await project.read()).has("catalogue")) return;
  warn("Note: the project has no APIs. `tagloom import FILE` adds a catalogue.");
}

export function describeStored({ graph, count: stored }: StoredGraph, nouns: [string, string], query: string): string {
  return `Stored ${count(stored, ...nouns)} in <${graph}>. Try: tagloom query ${query}`;
}

export function apiTitle({ id, name }: { id: string; name?: string }): string {
  return (name && name !== id ? `${name} (${id})` : id).replace(/\s+/g, " ");
}

export function describeSuggestionQuality(report: HeldOutReport | null | undefined): string[] {
  if (!report) return ["Too few APIs have tags to measure suggestions."];
  const row = (name: string, { p1, r5, f1At5, ndcgAt5 }: RankingQuality) => [
    name,
    ...[p1, r5, f1At5, ndcgAt5].map((figure) => figure.toFixed(3)),
  ];
  return [
    `Suggestions for ${count(report.heldOut, "held-out API")}, learnt from the other ${number(report.trained)}`,
    ...table(
      ["", "P@1", "R@5", "F1@5", "nDCG@5"],
      [row("Suggester", report.suggester), row("Most frequent tags", report.baseline)],
    ),
  ];
}
