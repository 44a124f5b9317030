import type { Query } from "sparqljs";
import type { AnswerFormat } from "../../rdf/formats.js";
import { graphIri } from "../../rdf/vocabulary.js";
import type { GraphEntry } from "../folder/manifest.js";
import { effectiveTriples } from "../view.js";
import { type Dataset, EMBEDDED_MEMORY_LIMIT, type Engine, memoryFor, requireRoomInEmbeddedStore } from "./engine.js";
import { MemoryGraph } from "./memory-graph.js";

const STORES_KEPT = 3;

/** Stores beside the one in use are kept only while all together stay this small. */
const SPARE_MEMORY = EMBEDDED_MEMORY_LIMIT / 10;

interface Loaded {
  memory: MemoryGraph;
  /** The hash of each named graph in it. */
  named: Map<string, string>;
  bytes: number;
  key: string;
}

const hashesOf = (entries: GraphEntry[]): string => entries.map(({ hash }) => hash).join();

/**
 * Oxigraph in this process. A dataset's default graph is really merged, because Oxigraph's own union of graphs
 * returns a triple once for each graph that holds it.
 */
export class EmbeddedEngine implements Engine {
  /** Least recently used first. */
  #loaded: Loaded[] = [];
  #turn: Promise<unknown> = Promise.resolve();

  query(query: Query, dataset: Dataset, format: AnswerFormat): Promise<string> {
    const names = dataset.namedGraphs.map(({ name }) => graphIri(name));
    return this.using(dataset, (memory) => memory.query(query, format, names));
  }

  /** Lends the store that holds a dataset. Callers take turns, so that none has its store freed under it. */
  using<Result>(dataset: Dataset, work: (memory: MemoryGraph) => Result | Promise<Result>): Promise<Result> {
    const result = this.#turn.then(async () => work(await this.#load(dataset)));
    this.#turn = result.catch(() => {});
    return result;
  }

  close(): void {
    this.#turn = this.#turn.then(() => {
      for (const { memory } of this.#loaded.splice(0)) memory.free();
    });
  }

  async #load({ graphs, defaultGraphs, retracted, namedGraphs }: Dataset): Promise<MemoryGraph> {
    requireRoomInEmbeddedStore([...defaultGraphs, ...namedGraphs]);
    const key = `${hashesOf(defaultGraphs)} less ${hashesOf(retracted)}`;
    const agrees = ({ named }: Loaded) => namedGraphs.every(({ name, hash }) => (named.get(name) ?? hash) === hash);
    const missingFrom = (loaded?: Loaded) => namedGraphs.filter(({ name }) => !loaded?.named.has(name));
    const fits = (loaded: Loaded) => loaded.bytes + memoryFor(missingFrom(loaded)) <= EMBEDDED_MEMORY_LIMIT;
    let loaded = this.#loaded.find((other) => other.key === key && agrees(other) && fits(other));
    this.#loaded = this.#loaded.filter((other) => other !== loaded);
    this.#makeRoom((loaded?.bytes ?? memoryFor(defaultGraphs)) + memoryFor(missingFrom(loaded)));
    if (!loaded) {
      const pieces: Buffer[] = [];
      for await (const piece of effectiveTriples(graphs, defaultGraphs, retracted)) pieces.push(piece);
      loaded = { memory: new MemoryGraph(pieces), named: new Map(), bytes: memoryFor(defaultGraphs), key };
    }
    this.#loaded.push(loaded);
    for (const entry of missingFrom(loaded)) {
      loaded.memory.load(await graphs.chunks(entry), "nq");
      loaded.named.set(entry.name, entry.hash);
      loaded.bytes += memoryFor([entry]);
    }
    return loaded.memory;
  }

  #makeRoom(bytes: number): void {
    const total = () => this.#loaded.reduce((sum, loaded) => sum + loaded.bytes, bytes);
    while (this.#loaded.length >= STORES_KEPT || (this.#loaded.length && total() > SPARE_MEMORY)) {
      this.#loaded.shift()?.memory.free();
    }
  }
}
