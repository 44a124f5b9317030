import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { compareText } from "../collections.js";
import { packageFile } from "../package-files.js";
import { bytesOf, editBytes } from "../rdf/bytes.js";
import { type GraphWriter, lineEndOf } from "../rdf/graph-writer.js";
import { parseLines, type Resource, resourcesOf, type Triple } from "../rdf/triple.js";
import type { Cache } from "./folder/cache.js";
import { entryOf, type GraphFiles } from "./folder/graph-files.js";
import type { Audience, GraphEntry, Manifest } from "./folder/manifest.js";
import type { Settings } from "./settings.js";
import type { Bindings, Engine, Row } from "./sparql/engine.js";

/** What an open project shares among all its revisions. */
export interface Services {
  files: GraphFiles;
  cache: Cache;
  /** By hash, the triples of graphs that the change under way has written, which then need no parsing. */
  fresh: Map<string, Triple[]>;
  /** Tells the user what is being worked on. */
  progress(message: string): void;
  engineFor(manifest: Manifest): Promise<Engine>;
}

/** What a computation depends on. The name "catalogue" also stands for "catalogue:any-source". */
export interface Inputs {
  reads: readonly string[];
  settings?: readonly (keyof Settings)[];
}

/** A project, or one revision of it. Everything that only reads takes either. */
export interface Readable {
  read(): Promise<Graphs>;
}

export const covers = (pattern: string, name: string): boolean => name === pattern || name.startsWith(`${pattern}:`);

let buildId: string | undefined;

/** One unchanging revision of a project's graphs and settings. */
export class Graphs implements Readable {
  readonly settings: Settings;

  constructor(
    readonly services: Services,
    readonly manifest: Manifest,
    /** Graphs that were never saved, by hash. */
    readonly unsaved: ReadonlyMap<string, Buffer[]> = new Map(),
    private readonly allowed?: Inputs,
  ) {
    this.settings = allowed ? guardSettings(manifest.settings, allowed) : manifest.settings;
  }

  get base(): string {
    return this.manifest.settings.base;
  }

  async read(): Promise<Graphs> {
    return this;
  }

  /** The graphs that the names cover, in name order; all of them when no name is given. */
  entries(...names: string[]): GraphEntry[] {
    const reads = this.allowed?.reads;
    const undeclared = reads && names.find((name) => !reads.some((pattern) => covers(pattern, name)));
    if (undeclared) throw new Error(`Graph ${undeclared} is read but not declared`);
    const patterns = names.length ? names : reads;
    return Object.values(this.manifest.graphs)
      .filter(({ name }) => patterns?.some((pattern) => covers(pattern, name)) ?? true)
      .sort((a, b) => compareText(a.name, b.name));
  }

  has(name: string): boolean {
    return this.entries(name).length > 0;
  }

  /** Throws unless every file is as it was written. */
  async verify(): Promise<void> {
    for (const entry of this.entries()) if (!this.unsaved.has(entry.hash)) await this.services.files.verify(entry);
  }

  attachmentPath({ attachment }: GraphEntry): string | undefined {
    return attachment && this.services.files.attachmentPath(attachment);
  }

  /** The graph's N-Quads, in pieces that end at a line's end. */
  async chunks(entry: GraphEntry): Promise<Buffer[]> {
    return this.unsaved.get(entry.hash) ?? this.services.files.read(entry);
  }

  /** The graph's N-Triples, in pieces that end at a line's end. */
  async *nTriples(entry: GraphEntry): AsyncGenerator<Buffer> {
    const lineEnd = bytesOf(lineEndOf(entry.name));
    for (const chunk of await this.chunks(entry)) yield editBytes(chunk, (text) => text.replaceAll(lineEnd, " .\n"));
  }

  /** Visits triples in the order they were written, without holding them all. */
  async scan(name: string, visit: (triple: Triple) => void): Promise<void> {
    for (const entry of this.entries(name)) await this.scanGraph(entry, visit);
  }

  async scanGraph(entry: GraphEntry, visit: (triple: Triple) => void): Promise<void> {
    const fresh = this.services.fresh.get(entry.hash);
    if (fresh) for (const triple of fresh) visit(triple);
    else for (const chunk of await this.chunks(entry)) parseLines(chunk, visit);
  }

  async triples(name: string): Promise<Triple[]> {
    const triples: Triple[] = [];
    await this.scan(name, (triple) => triples.push(triple));
    return triples;
  }

  async resources(name: string): Promise<Map<string, Resource>> {
    return resourcesOf(await this.triples(name));
  }

  /** Runs queries/NAME.rq, a SELECT, over the merge of the graphs in `from`, once for each row of `values`. */
  async select(queryName: string, from: string[], values?: Bindings): Promise<Row[]> {
    const { boundQuery, rowsOf } = await import("./sparql/query-files.js");
    const engine = await this.services.engineFor(this.manifest);
    const dataset = { graphs: this, defaultGraphs: this.entries(...from), namedGraphs: [], retracted: [] };
    return rowsOf(await engine.query(boundQuery(queryName, values), dataset, "json"));
  }

  /** A digest of the inputs and of the code that reads them. */
  fingerprint({ reads, settings = [] }: Inputs): string {
    buildId ??= readFileSync(packageFile("dist/build-id"), "utf8");
    const graphs = reads.length ? this.entries(...reads).map(({ hash, attachment }) => [hash, attachment]) : [];
    const parts = [buildId, this.base, graphs, settings.map((key) => this.settings[key])];
    return createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 32);
  }

  /** The same graphs, where reading anything but the inputs throws: nothing can then go stale unnoticed. */
  restrictedTo(inputs: Inputs): Graphs {
    return new Graphs(this.services, this.manifest, this.unsaved, inputs);
  }

  /**
   * Computes a value once for each state of its inputs; callers share it and must not change it. With `persist` it
   * also outlives the process, and must be plain data: objects, arrays, maps, sets and typed arrays.
   */
  remember<Value>(
    name: string,
    inputs: Inputs & { persist?: boolean; key?: string },
    compute: (graphs: Graphs) => Promise<Value>,
  ): Promise<Value> {
    const key = this.cacheKey(inputs);
    return this.services.cache.remember(name, key, () => compute(this.restrictedTo(inputs)), inputs.persist ?? false);
  }

  /** Whether `remember` has saved a value of this name for these inputs. */
  hasSaved(name: string, inputs: Inputs): boolean {
    return this.services.cache.hasFile(name, this.cacheKey(inputs));
  }

  private cacheKey(inputs: Inputs & { key?: string }): string {
    return createHash("sha256")
      .update(`${this.fingerprint(inputs)}${inputs.key ?? ""}`)
      .digest("hex")
      .slice(0, 32);
  }

  /** A variant held in memory, such as the part that the public may see. The project is not changed. */
  variant(changes: { keep?(entry: GraphEntry): boolean; put?: [GraphWriter, Audience][]; base?: string }): Graphs {
    const entries = new Map(
      this.entries()
        .filter(changes.keep ?? (() => true))
        .map((entry) => [entry.name, entry]),
    );
    const hashes = new Set(Array.from(entries.values(), ({ hash }) => hash));
    const unsaved = new Map([...this.unsaved].filter(([hash]) => hashes.has(hash)));
    for (const [writer, audience] of changes.put ?? []) {
      const entry = entryOf(writer, audience);
      unsaved.set(entry.hash, writer.chunks());
      if (writer.size) entries.set(entry.name, entry);
      else entries.delete(entry.name);
    }
    const settings = { ...this.manifest.settings, base: changes.base ?? this.base };
    return new Graphs(this.services, { ...this.manifest, settings, graphs: Object.fromEntries(entries) }, unsaved);
  }
}

function guardSettings(settings: Settings, { settings: declared = [] }: Inputs): Settings {
  return new Proxy(settings, {
    get(target, key: keyof Settings) {
      if (key !== "base" && !declared.includes(key)) throw new Error(`Setting ${String(key)} is read but not declared`);
      return target[key];
    },
  });
}
