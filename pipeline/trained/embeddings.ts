import { createHash } from "node:crypto";
import { obtain } from "../collections.js";
import { TagloomError } from "../errors.js";
import { readApis } from "../graphs/apis.js";
import { type DenseRows, denseRows, normaliseRows, rowProduct } from "../maths/dense.js";
import type { Graphs, Services } from "../store/graphs.js";
import { number } from "../text/count.js";
import type { SentenceModel } from "./sentence-model.js";

export interface Embedder {
  /**
   * A row of unit length for each text. The vectors are kept in the project's cache, unless `keep` is false, as it
   * should be for a visitor's query. Cosines tell more once the rows are centred.
   */
  embed(texts: readonly string[], options?: { keep?: boolean }): Promise<DenseRows>;
}

/** Vectors side by side, in 8 bits. */
interface VectorPiece {
  keys: string[];
  values: Int8Array;
}

/** What an API is for is said by then, and the time grows with the length. */
const PASSAGE_LENGTH = 400;
/** A cancelled run loses fewer vectors than this. */
const PIECE_SIZE = 500;
/** Its vector shows whether a name still means the same model. */
const PROBE = "Find the weather forecast for a city.";

const digestOf = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 24);

/** The text that stands for an API. */
export function apiPassage({ name, description }: { name?: string; description: string }): string {
  const text = name && !description.startsWith(name) ? `${name}. ${description}` : description;
  return text.length > PASSAGE_LENGTH
    ? text
        .slice(0, PASSAGE_LENGTH)
        .replace(/\s\S{0,30}$/, "")
        .toWellFormed()
    : text;
}

function inEightBits(vector: Float32Array): Int8Array {
  const largest = vector.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  return Int8Array.from(vector, (value) => Math.round((127 * value) / largest));
}

function unitRows(vectors: Int8Array[]): DenseRows {
  const rows = denseRows(vectors.length, vectors[0]?.length ?? 0);
  for (const [row, vector] of vectors.entries()) rows.values.set(vector, row * rows.width);
  return normaliseRows(rows);
}

/** Keeps vectors by a hash of the text, under a hash of the model's name, and loads the model only for a new text. */
class CachingEmbedder implements Embedder {
  private readonly cacheName: string;
  private model?: Promise<SentenceModel>;

  constructor(
    private readonly name: string,
    private readonly services: Services,
  ) {
    this.cacheName = `vectors-${digestOf(name)}`;
  }

  async embed(texts: readonly string[], { keep = true } = {}): Promise<DenseRows> {
    const known = await this.known();
    const keys = texts.map(digestOf);
    const missing = [...new Map(keys.flatMap((key, row) => (known.has(key) ? [] : [[key, texts[row]]])))];
    const fresh = keep ? known : new Map<string, Int8Array>();
    for (let done = 0; done < missing.length; done += PIECE_SIZE) {
      const model = await this.loaded();
      if (missing.length > PIECE_SIZE)
        this.services.progress(`Embedded ${number(done)} of ${number(missing.length)} texts`);
      const piece = new Map<string, Int8Array>();
      for (const [key, text] of missing.slice(done, done + PIECE_SIZE)) piece.set(key, inEightBits(await model(text)));
      for (const [key, vector] of piece) fresh.set(key, vector);
      if (keep) await this.save(piece);
    }
    return unitRows(keys.map((key) => (known.get(key) ?? fresh.get(key)) as Int8Array));
  }

  private known(): Promise<Map<string, Int8Array>> {
    const { cache } = this.services;
    const read = async () => {
      const vectors = new Map<string, Int8Array>();
      for (const { keys, values } of await cache.pieces<VectorPiece>(this.cacheName)) {
        const width = values.length / keys.length;
        for (const [row, key] of keys.entries()) vectors.set(key, values.subarray(row * width, (row + 1) * width));
      }
      return vectors;
    };
    return cache.remember(this.cacheName, "", read, false);
  }

  private save(vectors: Map<string, Int8Array>): Promise<void> {
    const values = new Int8Array(Buffer.concat([...vectors.values()].map(({ buffer }) => new Uint8Array(buffer))));
    return this.services.cache.addPiece(this.cacheName, { keys: [...vectors.keys()], values });
  }

  private loaded(): Promise<SentenceModel> {
    this.model ??= this.load().catch((error) => {
      this.model = undefined;
      throw error;
    });
    return this.model;
  }

  private async load(): Promise<SentenceModel> {
    const { loadSentenceModel } = await import("./sentence-model.js");
    const model = await loadSentenceModel(this.name, this.services.progress);
    const now = inEightBits(await model(PROBE));
    const before = (await this.known()).get("probe");
    if (!before) await this.save(new Map([["probe", now]]));
    // Processors round differently, so the same model need not give the very same vector.
    else if (before.length !== now.length || rowProduct(unitRows([before]), 0, unitRows([now]), 0) < 0.98) {
      const message = `${this.name} is no longer the model that made the project's vectors. Delete the project's cache folder, and they are made again.`;
      throw new TagloomError("project", message);
    }
    return model;
  }
}

const embedders = new WeakMap<Services, Map<string, Embedder>>();

/** The sentence model that the project names, if any. Reads the setting "embeddings". */
export function embedderOf({ settings: { embeddings: name }, services }: Graphs): Embedder | undefined {
  if (name === undefined) return undefined;
  const byName = embedders.get(services) ?? new Map<string, Embedder>();
  embedders.set(services, byName);
  return obtain(byName, name, () => new CachingEmbedder(name, services));
}

/** The vectors of the APIs' passages, in the order of `readApis`. Reads "catalogue" and the setting "embeddings". */
export function readApiEmbeddings(graphs: Graphs): Promise<DenseRows | undefined> {
  return graphs.remember("api-embeddings", { reads: ["catalogue"], settings: ["embeddings"] }, async (inputs) =>
    embedderOf(inputs)?.embed((await readApis(inputs)).map(apiPassage)),
  );
}
