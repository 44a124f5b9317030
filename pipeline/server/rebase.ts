import { importedIris, rebased } from "../actions/settings.js";
import type { GraphWriter } from "../rdf/graph-writer.js";
import { rebaseIri, shortHash } from "../rdf/iris.js";
import type { Audience } from "../store/folder/manifest.js";
import type { Graphs } from "../store/graphs.js";

/** A change of base that leaves the project as it is. */
export interface Move {
  from: string;
  to: string;
  /** An imported vocabulary's own IRIs, which stay though they look minted. */
  kept: ReadonlySet<string>;
}

export async function moveTo(graphs: Graphs, to: string): Promise<Move> {
  const from = graphs.base;
  const inputs = { reads: ["ontology", "reference"], key: from, persist: true };
  return { from, to, kept: from === to ? new Set() : await graphs.remember("imported-iris", inputs, importedIris) };
}

export const movedIri = (iri: string, { from, to, kept }: Move): string =>
  kept.has(iri) ? iri : rebaseIri(iri, from, to);

/** The graphs with every minted IRI under the new base. */
export async function underBase(graphs: Graphs, { from, to, kept }: Move): Promise<Graphs> {
  if (from === to) return graphs;
  const key = `${to} ${shortHash([...kept].join(" "))}`;
  const put: [GraphWriter, Audience][] = [];
  for (const entry of graphs.entries().filter(({ attachment }) => !attachment)) {
    const writer = await graphs.remember(`rebased:${entry.name}`, { reads: [entry.name], key }, async () => {
      const hasMinted = (await graphs.chunks(entry)).some((chunk) => chunk.includes(from));
      return hasMinted ? rebased(graphs, entry.name, to, kept) : undefined;
    });
    if (writer) put.push([writer, entry.audience]);
  }
  return graphs.variant({ put, base: to });
}
