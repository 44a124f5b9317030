import { obtain } from "../../collections.js";
import { GraphWriter } from "../../rdf/graph-writer.js";
import { shortHash } from "../../rdf/iris.js";
import type { GraphSections } from "../../store/folder/manifest.js";
import type { Graphs } from "../../store/graphs.js";

/** Fewer items are written faster than they are compared. */
const FEWEST_ITEMS = 4000;
const USUAL_SECTION = 256;
const KEY_CHARACTERS = 80;

/** Whether a section ends here. It depends on the item alone, so a new item disturbs only its own section. */
function endsSection(key: string): boolean {
  let hash = 0;
  for (let at = Math.min(key.length, KEY_CHARACTERS) - 1; at >= 0; at--)
    hash = Math.imul(hash ^ key.charCodeAt(at), 0x01000193);
  return (hash >>> 16) % USUAL_SECTION === 0;
}

const bytesIn = (chunks: Buffer[]): number => chunks.reduce((sum, { length }) => sum + length, 0);

function slice(chunks: Buffer[], start: number, end: number): Buffer[] {
  let next = 0;
  return chunks.flatMap((chunk) => {
    const offset = next;
    next += chunk.length;
    return next > start && offset < end ? chunk.subarray(Math.max(0, start - offset), end - offset) : [];
  });
}

interface Section {
  digest: string;
  write(graph: GraphWriter): void;
}

/** Writes a long list to graphs, and copies from their last versions the sections in which no item has changed. */
export class SectionWriter {
  readonly #waiting = new Map<string, Section[]>();

  constructor(
    private readonly writers: Map<string, GraphWriter>,
    private readonly graphs: Graphs,
    private readonly earlier: Record<string, GraphSections> = {},
  ) {}

  addEach<Item>(
    items: readonly Item[],
    keyOf: (item: Item) => string,
    writes: Record<string, (graph: GraphWriter, item: Item) => void>,
  ): void {
    // A short list that follows a long one waits too, and so keeps its place.
    const isShort = items.length < FEWEST_ITEMS && !Object.keys(writes).some((name) => this.#waiting.has(name));
    const parts = isShort ? undefined : this.#split(items, keyOf);
    for (const [name, writeItem] of Object.entries(writes)) {
      const writeAll = (some: readonly Item[]) => (graph: GraphWriter) => {
        for (const item of some) writeItem(graph, item);
      };
      if (!parts) writeAll(items)(this.writers.get(name) as GraphWriter);
      for (const { digest, own } of parts ?? [])
        obtain(this.#waiting, name, () => []).push({ digest, write: writeAll(own) });
    }
  }

  /** Puts the sections at the ends of their graphs, and takes away the writer of a graph that would come out the same. */
  async finish(): Promise<Record<string, GraphSections> | undefined> {
    const records: Record<string, GraphSections> = {};
    for (const [name, sections] of this.#waiting) {
      const [whole, last] = [this.writers.get(name) as GraphWriter, this.earlier[name]];
      const source = shortHash(whole.hash() + sections.map(({ digest }) => digest).join());
      if (last?.source === source && last.hash === this.graphs.manifest.graphs[name]?.hash) {
        this.writers.delete(name);
        records[name] = last;
      } else records[name] = { source, sections: await this.#append(whole, sections), hash: whole.hash() };
    }
    return this.#waiting.size ? records : undefined;
  }

  async #append(whole: GraphWriter, sections: Section[]): Promise<GraphSections["sections"]> {
    const earlier = await this.#lastVersion(whole.name);
    const written: GraphSections["sections"] = {};
    let end = bytesIn(whole.chunks());
    for (const { digest, write } of sections) {
      const known = earlier(digest);
      const section = known ?? new GraphWriter(whole.name, whole.triples && []);
      if (!known) write(section);
      whole.append(section);
      const predicates = [...whole.predicates];
      const places = [...section.predicates].map((each) => predicates.indexOf(each));
      const start = end;
      end += bytesIn(section.chunks());
      written[digest] = [start, end, section.size, ...places].join(" ");
    }
    return written;
  }

  #split<Item>(items: readonly Item[], keyOf: (item: Item) => string): { digest: string; own: Item[] }[] {
    // What an item comes to also depends on the code and the base.
    const salt = this.graphs.fingerprint({ reads: [] });
    const parts: { digest: string; own: Item[] }[] = [];
    let keys: string[] = [];
    for (let at = 0; at < items.length; at++) {
      keys.push(keyOf(items[at]));
      if (!endsSection(keys[keys.length - 1]) && at < items.length - 1) continue;
      const text = salt + keys.join("\n");
      parts.push({ digest: shortHash(text) + text.length, own: items.slice(at + 1 - keys.length, at + 1) });
      keys = [];
    }
    return parts;
  }

  /** Gives the section with a digest, if the graph had one. */
  async #lastVersion(name: string): Promise<(digest: string) => GraphWriter | undefined> {
    const [entry, record] = [this.graphs.manifest.graphs[name], this.earlier[name]];
    const bytes = entry && entry.hash === record?.hash && (await this.graphs.chunks(entry).catch(() => undefined));
    return (digest) => {
      if (!bytes || !record.sections[digest]) return undefined;
      const [start, end, size, ...places] = record.sections[digest].split(" ").map(Number);
      return GraphWriter.of(
        name,
        slice(bytes, start, end),
        size,
        places.map((place) => entry.predicates[place]),
      );
    };
  }
}
