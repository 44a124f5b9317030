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
 * An index graph gives each one's state: "partial", "whole", or the time at which it stopped being needed.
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
      if (states.get(iri) === "whole") continue;
      await obtain(this.#uploads, iri, () =>
        this.#upload(graphs, part, states.get(iri)).finally(() => this.#uploads.delete(iri)),
      );
    }
  }

  /** Retires the graphs that are not needed, and drops those that were retired long enough ago. */
  async sweep(needed: Part[]): Promise<void> {
    const kept = new Set(needed.map((part) => this.iriOf(part)));
    for (const [iri, state] of await this.#states()) {
      if (kept.has(iri)) continue;
      if (state === "whole") await this.#setState(iri, new Date().toISOString());
      else if (state === "partial" || Date.now() - Date.parse(state) > READER_GRACE_MS) {
        await this.#setState(iri, "partial");
        await this.connection.drop(iri);
        await this.#setState(iri);
      }
    }
  }

  async #upload(graphs: Graphs, part: Part, state = "partial"): Promise<void> {
    const iri = this.iriOf(part);
    if (state === "partial") {
      await this.#setState(iri, "partial");
      for await (const text of distinctTriples(graphs, part.entries, part.retracted)) {
        if (text.length) await this.connection.append(iri, skolemised(text.toString()));
      }
    }
    await this.#setState(iri, "whole");
  }

  async #states(): Promise<Map<string, string>> {
    const rows = await this.connection.queries.select(writeQuery(boundQuery("store-index")), {
      defaultGraphs: [this.#index],
    });
    return new Map(rows.map(({ graph, state }) => [graph.value, state.value]));
  }

  async #setState(graph: string, state?: string): Promise<void> {
    await this.connection.updates.update(
      boundUpdate("store-forget-state", { index: { iri: this.#index }, graph: { iri: graph } }),
    );
    if (state)
      await this.connection.append(
        this.#index,
        `${formatTriple({ subject: graph, predicate: tl("status"), object: state, literal: true })} .\n`,
      );
  }
}
