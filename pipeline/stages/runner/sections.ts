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

/** Writes a long list to graphs, and copies from their last versions the sections in which no item has changed. */
export class SectionWriter {
  readonly #written = new Map<string, GraphSections["sections"]>();

  constructor(
    private readonly writers: Map<string, GraphWriter>,
    private readonly graphs: Graphs,
    private readonly earlier: Record<string, GraphSections> = {},
  ) {}

  /** For the stage's record. */
  get sections(): Record<string, GraphSections> | undefined {
    const records = [...this.#written].map(([name, sections]) => [
      name,
      { hash: this.writers.get(name)?.hash(), sections },
    ]);
    return records.length ? Object.fromEntries(records) : undefined;
  }

  async writeEach<Item>(
    items: readonly Item[],
    keyOf: (item: Item) => string,
    writes: Record<string, (graph: GraphWriter, item: Item) => void>,
  ): Promise<void> {
    if (items.length < FEWEST_ITEMS) {
      for (const [name, write] of Object.entries(writes))
        for (const item of items) write(this.writers.get(name) as GraphWriter, item);
      return;
    }
    const parts = this.#split(items, keyOf);
    for (const [name, write] of Object.entries(writes)) {
      const earlier = await this.#lastVersion(name);
      const whole = this.writers.get(name) as GraphWriter;
      let end = bytesIn(whole.chunks());
      for (const { digest, own } of parts) {
        const known = earlier(digest);
        const section = known ?? new GraphWriter(name, whole.triples && []);
        if (!known) for (const item of own) write(section, item);
        whole.append(section);
        const predicates = [...whole.predicates];
        const places = [...section.predicates].map((each) => predicates.indexOf(each));
        const start = end;
        end += bytesIn(section.chunks());
        obtain(this.#written, name, (): GraphSections["sections"] => ({}))[digest] = [
          start,
          end,
          section.size,
          ...places,
        ].join(" ");
      }
    }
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
