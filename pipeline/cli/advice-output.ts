import type { StoredGraph } from "../stages/actions/stored-advice.js";
import { count } from "./output.js";

export const numberOption = (describe: string) => ({ type: "number", requiresArg: true, describe }) as const;

export const twoPlaces = (score: number): string => score.toFixed(2);

export const labelList = (concepts: { label: string }[]): string => concepts.map(({ label }) => label).join(", ");

export function describeStored({ graph, count: stored }: StoredGraph, nouns: [string, string], query: string): string {
  return `Stored ${count(stored, ...nouns)} in <${graph}>. Try: tagloom query ${query}`;
}

export function apiTitle({ id, name }: { id: string; name?: string }): string {
  return (name && name !== id ? `${name} (${id})` : id).replace(/\s+/g, " ");
}
