import { groupBy } from "../collections.js";
import { editBytes } from "../rdf/bytes.js";
import type { GraphEntry } from "./folder/manifest.js";
import type { Graphs } from "./graphs.js";

/** The graphs whose merge, less the retracted triples, is the effective view. */
export const viewGraphs = (graphs: Graphs): GraphEntry[] =>
  graphs.entries().filter(({ audience }) => audience !== "named");

/** The graphs that list the triples of sources which decisions took back. */
export const retractedGraphs = (graphs: Graphs): GraphEntry[] => graphs.entries("retracted");

export const sharePredicates = (a: GraphEntry, b: GraphEntry): boolean =>
  a.predicates.some((predicate) => b.predicates.includes(predicate));

const keepingLines = (lines: Buffer, keep: (line: string) => boolean): Buffer =>
  editBytes(lines, (text) =>
    text
      .split("\n")
      .filter((line) => !line || keep(line))
      .join("\n"),
  );

/** The graphs' N-Triples in pieces, without the triples of the `retracted` graphs. */
export async function* effectiveTriples(
  graphs: Graphs,
  entries: GraphEntry[],
  retracted: GraphEntry[] = retractedGraphs(graphs),
): AsyncGenerator<Buffer> {
  const gone = new Set<string>();
  for (const entry of retracted) {
    for await (const text of graphs.nTriples(entry))
      for (const line of text.toString("latin1").split("\n")) gone.add(line);
  }
  for (const entry of entries) {
    const isAffected = retracted.some((other) => sharePredicates(entry, other));
    for await (const text of graphs.nTriples(entry))
      yield isAffected ? keepingLines(text, (line) => !gone.has(line)) : text;
  }
}

/** The graphs that may restate an imported vocabulary. */
const ABOUT_CONCEPTS = ["ontology", "reference", "concepts", "taxonomy", "amendments", "links"];

/** Sorts graphs into parts that have no triple in common, so that only a part of several needs a search for repeats. */
export function disjointParts(entries: GraphEntry[]): GraphEntry[][] {
  const kindOf = ({ name }: GraphEntry) => name.split(":")[0];
  const hasVocabulary = entries.some((entry) => ["ontology", "reference"].includes(kindOf(entry)));
  const partOf = (entry: GraphEntry) => {
    if (["catalogue", "columns"].includes(kindOf(entry))) return kindOf(entry);
    return hasVocabulary && ABOUT_CONCEPTS.includes(kindOf(entry)) ? "ontology" : entry.name;
  };
  return [...groupBy(entries, partOf).values()];
}

/** Like `effectiveTriples`, with each triple once. */
export async function* distinctTriples(
  graphs: Graphs,
  part: GraphEntry[],
  retracted: GraphEntry[],
): AsyncGenerator<Buffer> {
  const seen = new Set<string>();
  for await (const text of effectiveTriples(graphs, part, retracted)) {
    yield part.length === 1 ? text : keepingLines(text, (line) => seen.size < seen.add(line).size);
  }
}

/** The same for `parseLines`, which reads a graph's file as it is. */
export async function* linesToParse(
  graphs: Graphs,
  part: GraphEntry[],
  retracted: GraphEntry[],
): AsyncGenerator<Buffer> {
  const isWhole = part.length === 1 && !retracted.some((other) => sharePredicates(part[0], other));
  yield* isWhole ? await graphs.chunks(part[0]) : distinctTriples(graphs, part, retracted);
}
