import { createHash } from "node:crypto";
import { formatNode, formatObject, type Triple } from "./triple.js";
import { graphIri, RDF_TYPE, xsd } from "./vocabulary.js";

/** Text is turned into bytes in pieces so short that their parts are collected while young. */
const PIECE_CHARACTERS = 30_000;
const CHUNK_BYTES = 1 << 20;
const USUAL_LINE_BYTES = 200;
/** A larger graph costs less to parse again than to hold as objects. */
const MOST_HELD_TRIPLES = 200_000;

/** Six digits are all that every store keeps, so no result can hang on a seventh. */
const SIGNIFICANT_DIGITS = 6;

/** Collects one named graph as N-Quads. Triples keep their order, and the caller writes each once. */
export class GraphWriter {
  size = 0;
  readonly predicates = new Set<string>();
  readonly #lineEnd: string;
  readonly #chunks: Buffer[] = [];
  readonly #digest = createHash("sha256");
  #digested = 0;
  #pending = "";
  /** What is free of the buffer that the last chunk was cut from, and how much of that is filled. */
  #room = Buffer.alloc(0);
  #filled = 0;
  /** Lines in a row mostly share their subject, so the last one is kept as text. */
  #subject = "";
  #subjectText = "<>";
  readonly #predicateTexts = new Map<string, string>();

  constructor(
    readonly name: string,
    /** Given an empty list, it holds the triples too, for a reader that would otherwise parse them at once. */
    public triples?: Triple[],
  ) {
    this.#lineEnd = lineEndOf(name);
  }

  /** A graph whose N-Quads are already written. */
  static of(name: string, chunks: Buffer[], size: number, predicates: string[]): GraphWriter {
    const writer = Object.assign(new GraphWriter(name), { size, predicates: new Set(predicates) });
    for (const chunk of chunks) writer.#chunks.push(chunk);
    return writer;
  }

  add(triple: Triple): this {
    const { subject, predicate } = triple;
    if (subject !== this.#subject) {
      this.#subjectText = formatNode(subject);
      this.#subject = subject;
    }
    const predicateText = this.#predicateTexts.get(predicate) ?? this.#newPredicate(predicate);
    this.#pending += this.#subjectText + predicateText + formatObject(triple) + this.#lineEnd;
    if (this.#pending.length > PIECE_CHARACTERS) this.#encode();
    if (++this.size > MOST_HELD_TRIPLES) this.triples = undefined;
    this.triples?.push(triple.literal ? literalAsRead(triple) : triple);
    return this;
  }

  /** Adds what another writer of the same graph has. */
  append(other: GraphWriter): void {
    const chunks = this.chunks();
    for (const chunk of other.chunks()) chunks.push(chunk);
    for (const predicate of other.predicates) this.predicates.add(predicate);
    this.size += other.size;
    if (!other.triples || this.size > MOST_HELD_TRIPLES) this.triples = undefined;
    else for (const triple of other.triples) this.triples?.push(triple);
  }

  addAll(triples: Iterable<Triple>): this {
    for (const triple of triples) this.add(triple);
    return this;
  }

  type(subject: string, type: string): this {
    return this.link(subject, RDF_TYPE, type);
  }

  /** Like the other methods, it writes nothing for a value that is undefined. */
  link(subject: string, predicate: string, object: string | undefined): this {
    return object === undefined ? this : this.add({ subject, predicate, object });
  }

  text(subject: string, predicate: string, object: string | undefined, language?: string): this {
    return object === undefined ? this : this.add({ subject, predicate, object, literal: true, language });
  }

  typed(subject: string, predicate: string, value: string | number | boolean | undefined, datatype: string): this {
    return value === undefined ? this : this.add({ subject, predicate, object: `${value}`, literal: true, datatype });
  }

  integer(subject: string, predicate: string, value: number | undefined): this {
    return this.typed(subject, predicate, value, xsd("integer"));
  }

  double(subject: string, predicate: string, value: number | undefined): this {
    if (value === undefined) return this;
    if (!Number.isFinite(value)) throw new RangeError(`${predicate} of ${subject} is ${value}`);
    return this.typed(subject, predicate, Number(value.toPrecision(SIGNIFICANT_DIGITS)), xsd("double"));
  }

  /** Writes `true`, or nothing. */
  flag(subject: string, predicate: string, value: boolean | undefined): this {
    return this.typed(subject, predicate, value || undefined, xsd("boolean"));
  }

  /** The graph as N-Quads, in pieces that end at a line's end. */
  chunks(): Buffer[] {
    this.#encode();
    this.#endChunk();
    return this.#chunks;
  }

  /** The SHA-256 of the N-Quads. A server asks again at each revision. */
  hash(): string {
    for (const chunk of this.chunks().slice(this.#digested)) this.#digest.update(chunk);
    this.#digested = this.#chunks.length;
    return this.#digest.copy().digest("hex");
  }

  #newPredicate(predicate: string): string {
    const text = [" <", predicate, "> "].join("");
    this.predicates.add(predicate);
    this.#predicateTexts.set(predicate, text);
    return text;
  }

  #encode(): void {
    // No character takes more than three bytes.
    const most = 3 * this.#pending.length;
    if (this.#filled + most > this.#room.length) {
      this.#endChunk();
      const isGrowing = this.#pending.length > PIECE_CHARACTERS;
      const spare = Math.min(CHUNK_BYTES, this.size * USUAL_LINE_BYTES);
      this.#room = Buffer.allocUnsafe(isGrowing ? most + spare : Buffer.byteLength(this.#pending));
    }
    this.#filled += this.#room.write(this.#pending, this.#filled);
    this.#pending = "";
  }

  #endChunk(): void {
    if (this.#filled > 0) this.#chunks.push(this.#room.subarray(0, this.#filled));
    [this.#room, this.#filled] = [this.#room.subarray(this.#filled), 0];
  }
}

function literalAsRead({ subject, predicate, object, language, datatype }: Triple): Triple {
  return {
    subject,
    predicate,
    object: object.toWellFormed(),
    literal: true,
    language: language || undefined,
    datatype: (!language && datatype) || undefined,
  };
}

/** What follows the object on every line of a graph's file. */
export const lineEndOf = (name: string): string => ` <${graphIri(name)}> .\n`;
