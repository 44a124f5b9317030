import type { GraphWriter } from "../rdf/graph-writer.js";
import { entryOf } from "./folder/graph-files.js";
import type { Audience, GraphEntry, Manifest, StageRecord } from "./folder/manifest.js";
import { covers, Graphs, type Readable, type Services } from "./graphs.js";
import type { Settings } from "./settings.js";
import { requireRoomInEmbeddedStore } from "./sparql/engine.js";

export interface PutOptions {
  /** A finished file at a `temporaryPath`, to commit with the graph. */
  attachment?: string;
  details?: GraphEntry["details"];
}

export interface NewGraph extends PutOptions {
  writer: GraphWriter;
  audience: Audience;
}

const WRITES_AT_ONCE = 32;

/** A project's next revision. Nobody else sees it until it is committed whole. */
export class Draft implements Readable {
  /** The revision that it started from, unless that may be damaged. */
  before?: Graphs;

  constructor(
    protected readonly services: Services,
    public manifest: Manifest,
    /** Tells the user what is being worked on. */
    readonly progress: (message: string) => void,
  ) {}

  /** The graphs as they stand now. Later changes do not show in it. */
  get graphs(): Graphs {
    return new Graphs(this.services, this.manifest);
  }

  async read(): Promise<Graphs> {
    return this.graphs;
  }

  /** Replaces a graph. An empty one is removed. */
  put(writer: GraphWriter, audience: Audience, options?: PutOptions): Promise<void> {
    return this.putAll([{ writer, audience, ...options }]);
  }

  /** Like `put`, at a cost that does not grow with the square of their number. */
  async putAll(graphs: NewGraph[]): Promise<void> {
    const { files, fresh } = this.services;
    const filled = graphs
      .filter(({ writer }) => writer.size > 0)
      .map((graph) => ({ ...graph, entry: { ...entryOf(graph.writer, graph.audience), details: graph.details } }));
    const withEntries = (): Manifest["graphs"] => {
      const all = { ...this.manifest.graphs };
      for (const { writer } of graphs) if (writer.size === 0) delete all[writer.name];
      for (const { entry } of filled) all[entry.name] = entry;
      return all;
    };
    if (!this.manifest.settings.store && filled.length > 0) {
      requireRoomInEmbeddedStore(Object.values(withEntries()).filter(({ audience }) => audience !== "named"));
    }
    const write = async ({ writer, entry, attachment }: (typeof filled)[number]): Promise<void> => {
      await files.write(entry, writer);
      if (writer.triples) fresh.set(entry.hash, writer.triples);
      if (attachment) entry.attachment = await files.adopt(attachment);
    };
    for (let start = 0; start < filled.length; start += WRITES_AT_ONCE) {
      // A failed change clears its files, so none may still be under way.
      const outcomes = await Promise.allSettled(filled.slice(start, start + WRITES_AT_ONCE).map(write));
      for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
    }
    this.manifest = { ...this.manifest, graphs: withEntries() };
  }

  /** Adds to what is recalled about a graph's source. */
  annotate(name: string, details: GraphEntry["details"]): void {
    const { graphs } = this.manifest;
    if (!graphs[name]) return;
    const entry = { ...graphs[name], details: { ...graphs[name].details, ...details } };
    this.manifest = { ...this.manifest, graphs: { ...graphs, [name]: entry } };
  }

  /** Removes every graph that the name covers. */
  drop(name: string): void {
    const kept = Object.entries(this.manifest.graphs).filter(([other]) => !covers(name, other));
    this.manifest = { ...this.manifest, graphs: Object.fromEntries(kept) };
  }

  temporaryPath(): string {
    return this.services.files.temporaryPath();
  }

  setSettings(settings: Settings): void {
    this.manifest = { ...this.manifest, settings };
  }

  /** Notes that a stage ran or, with no record, that it never did. */
  recordStage(name: string, record?: StageRecord): void {
    const { [name]: _previous, ...others } = this.manifest.stages;
    this.manifest = { ...this.manifest, stages: record ? { ...others, [name]: record } : others };
  }
}

/** A draft that is never saved, in which stages compute a variant of the project. */
export class DraftInMemory extends Draft {
  constructor(private held: Graphs) {
    super(held.services, held.manifest, () => {});
  }

  override get graphs(): Graphs {
    return new Graphs(this.services, this.manifest, this.held.unsaved);
  }

  /** Takes a stage's record and graphs from another variant or, with none, notes that it never ran. */
  takeOver(stage: string, names: string[], other?: Graphs): void {
    this.recordStage(stage, other?.manifest.stages[stage]);
    const entries = names.flatMap((name) => other?.manifest.graphs[name] ?? []).map((entry) => [entry.name, entry]);
    this.manifest = { ...this.manifest, graphs: { ...this.manifest.graphs, ...Object.fromEntries(entries) } };
    this.held = new Graphs(this.services, this.manifest, new Map([...this.held.unsaved, ...(other?.unsaved ?? [])]));
  }

  override async put(writer: GraphWriter, audience: Audience): Promise<void> {
    this.held = this.graphs.variant({ put: [[writer, audience]] });
    this.manifest = this.held.manifest;
  }
}
