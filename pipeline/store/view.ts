import type { GraphEntry } from "./folder/manifest.js";
import type { Graphs } from "./graphs.js";

/** The graphs whose merge, less the retracted triples, is the effective view. */
export const viewGraphs = (graphs: Graphs): GraphEntry[] =>
  graphs.entries().filter(({ audience }) => audience !== "named");

/** The graphs that list the triples of sources which decisions took back. */
export const retractedGraphs = (graphs: Graphs): GraphEntry[] => graphs.entries("retracted");

/** Each graph's N-Triples in pieces, without the triples of the `retracted` graphs. */
export async function* effectiveTriples(
  graphs: Graphs,
  entries: GraphEntry[],
  retracted: GraphEntry[] = retractedGraphs(graphs),
): AsyncGenerator<{ entry: GraphEntry; text: string }> {
  const gone = new Set<string>();
  for (const entry of retracted) {
    for await (const text of graphs.nTriples(entry)) for (const line of text.split("\n")) if (line) gone.add(line);
  }
  const affected = new Set(retracted.flatMap(({ predicates }) => predicates));
  const withoutGone = (text: string) =>
    text
      .split("\n")
      .filter((line) => !gone.has(line))
      .join("\n");
  for (const entry of entries) {
    const isAffected = entry.predicates.some((predicate) => affected.has(predicate));
    for await (const text of graphs.nTriples(entry)) yield { entry, text: isAffected ? withoutGone(text) : text };
  }
}
