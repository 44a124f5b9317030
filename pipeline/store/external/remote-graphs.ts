import { createHash } from "node:crypto";
import { obtain } from "../../collections.js";
import { formatTriple, isBlank, parseLines } from "../../rdf/triple.js";
import { tl } from "../../rdf/vocabulary.js";
import type { GraphEntry } from "../folder/manifest.js";
import type { Graphs } from "../graphs.js";
import { boundQuery, boundUpdate } from "../sparql/query-files.js";
import { writeQuery } from "../sparql/syntax.js";
import { distinctTriples, sharePredicates } from "../view.js";
import type { Connection } from "./connection.js";

/** A store names blank nodes anew in each request, so they travel as IRIs that start with this. */
export const BLANK_NAMESPACE = "urn:tagloom:blank:";

/** How long a replaced graph stays, for readers that began before it was replaced. */
const READER_GRACE_MS = 5 * 60_000;

/** How long an unfinished upload stays. Dropping one that still runs would leave its last pieces marked as the whole. */
const UPLOAD_GRACE_MS = 24 * 3_600_000;

const [WHOLE, PARTIAL, UPLOADING] = ["whole", "partial", "partial since "];

function hasExpired(state: string): boolean {
  if (state.startsWith(UPLOADING)) return Date.now() - Date.parse(state.slice(UPLOADING.length)) > UPLOAD_GRACE_MS;
  return state === PARTIAL || Date.now() - Date.parse(state) > READER_GRACE_MS;
}

/** What becomes one graph in the store: some of the project's graphs, less some retracted triples. */
export interface Part {
  entries: GraphEntry[];
  retracted: GraphEntry[];
}

export const partOf = (entries: GraphEntry[], retracted: GraphEntry[] = []): Part => ({
  entries,
  retracted: retracted.filter((other) => entries.some((entry) => sharePredicates(entry, other))),
});

function skolemised(nTriples: string): string {
  if (!nTriples.includes("_:")) return nTriples;
  const named = (node: string) => (isBlank(node) ? BLANK_NAMESPACE + node.slice(2) : node);
  let text = "";
  parseLines(nTriples, (triple) => {
    const object = triple.literal ? triple.object : named(triple.object);
    text += `${formatTriple({ ...triple, subject: named(triple.subject), object })} .\n`;
  });
  return text;
}

/**
 * A project's graphs in an external store. Each is named by its project and its content, and never changes once whole.
 * An index graph gives each one's states: "partial since" a time while it is uploaded, "whole", which outranks the
 * others, the time at which it stopped being needed, and "partial" while it is dropped.
 */
export class RemoteGraphs {
  readonly #index: string;
  readonly #uploads = new Map<string, Promise<void>>();

  constructor(
    private readonly connection: Connection,
    private readonly namespace: string,
  ) {
    this.#index = `${namespace}index`;
  }

  iriOf({ entries, retracted }: Part): string {
    const hashes = [entries, retracted].map((list) => list.map(({ hash }) => hash));
    return `${this.namespace}${entries[0].name}:${createHash("sha256").update(JSON.stringify(hashes)).digest("hex").slice(0, 24)}`;
  }

  /** Uploads whatever the store lacks. It looks each time, since another process may have swept a graph away. */
  async ensure(graphs: Graphs, parts: Part[]): Promise<void> {
    const states = await this.#states();
    for (const part of parts) {
      const iri = this.iriOf(part);
      const known = states.get(iri) ?? [];
      if (known.includes(WHOLE)) continue;
      await obtain(this.#uploads, iri, () =>
        this.#upload(graphs, part, known).finally(() => this.#uploads.delete(iri)),
      );
    }
  }

  /** Retires the graphs that are not needed, and drops those that were retired or given up long enough ago. */
  async sweep(needed: Part[]): Promise<void> {
    const kept = new Set(needed.map((part) => this.iriOf(part)));
    for (const [iri, known] of await this.#states()) {
      if (kept.has(iri)) continue;
      if (known.includes(WHOLE)) await this.#replaceStates(iri, new Date().toISOString());
      else if (known.every(hasExpired)) {
        await this.#replaceStates(iri, PARTIAL);
        await this.connection.drop(iri);
        await this.#replaceStates(iri);
      }
    }
  }

  /** Readers upload side by side, without the project's lock, so they only add states. */
  async #upload(graphs: Graphs, part: Part, known: string[]): Promise<void> {
    const iri = this.iriOf(part);
    if (known.every((state) => state.startsWith(PARTIAL))) {
      await this.#addState(iri, UPLOADING + new Date().toISOString());
      for await (const text of distinctTriples(graphs, part.entries, part.retracted)) {
        if (text.length) await this.connection.append(iri, skolemised(text.toString()));
      }
    }
    await this.#addState(iri, WHOLE);
  }

  async #states(): Promise<Map<string, string[]>> {
    const rows = await this.connection.queries.select(writeQuery(boundQuery("store-index")), {
      defaultGraphs: [this.#index],
    });
    const states = new Map<string, string[]>();
    for (const { graph, state } of rows) obtain(states, graph.value, () => []).push(state.value);
    return states;
  }

  #addState(graph: string, state: string): Promise<void> {
    const triple = formatTriple({ subject: graph, predicate: tl("status"), object: state, literal: true });
    return this.connection.append(this.#index, `${triple} .\n`);
  }

  async #replaceStates(graph: string, state?: string): Promise<void> {
    await this.connection.updates.update(
      boundUpdate("store-forget-state", { index: { iri: this.#index }, graph: { iri: graph } }),
    );
    if (state) await this.#addState(graph, state);
  }
}
