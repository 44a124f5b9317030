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
  async put(writer: GraphWriter, audience: Audience, { attachment, details }: PutOptions = {}): Promise<void> {
    const { [writer.name]: previous, ...others } = this.manifest.graphs;
    if (writer.size === 0) {
      this.manifest = { ...this.manifest, graphs: others };
      return;
    }
    const entry = { ...entryOf(writer, audience), details };
    if (!this.manifest.settings.store) {
      requireRoomInEmbeddedStore([...Object.values(others), entry].filter((graph) => graph.audience !== "named"));
    }
    const { files } = this.services;
    if (previous?.hash !== entry.hash || !(await files.isIntact(entry))) await files.write(entry, writer);
    if (attachment) entry.attachment = await files.adopt(attachment);
    this.manifest = { ...this.manifest, graphs: { ...this.manifest.graphs, [entry.name]: entry } };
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

  override async put(writer: GraphWriter, audience: Audience): Promise<void> {
    this.held = this.graphs.variant({ put: [[writer, audience]] });
    this.manifest = this.held.manifest;
  }
}
