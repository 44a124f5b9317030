import { createHash } from "node:crypto";
import { formatNode, formatObject, type Triple } from "./triple.js";
import { graphIri, RDF_TYPE, xsd } from "./vocabulary.js";

const LINES_PER_CHUNK = 4096;

/** Six digits are all that every store keeps, so no result can hang on a seventh. */
const SIGNIFICANT_DIGITS = 6;

/** An object, and its line from the predicate on. */
type Ending = Omit<Triple, "subject" | "predicate"> & { text: string };

const hasSameObject = (a: Ending, b: Triple): boolean =>
  a.object === b.object && a.literal === b.literal && a.language === b.language && a.datatype === b.datatype;

/** Collects one named graph as N-Quads. Triples keep their order, and the caller writes each once. */
export class GraphWriter {
  size = 0;
  readonly predicates = new Set<string>();
  readonly #lineEnd: string;
  readonly #chunks: Buffer[] = [];
  readonly #digest = createHash("sha256");
  #digested = 0;
  #pending = "";
  /** Lines in a row mostly share their subject, and a predicate often its object, so the last of each is kept as text. */
  #subject = { iri: "", text: "<>" };
  readonly #endings = new Map<string, Ending>();

  constructor(readonly name: string) {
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
    if (subject !== this.#subject.iri) this.#subject = { iri: subject, text: formatNode(subject) };
    let ending = this.#endings.get(predicate);
    if (!ending) this.predicates.add(predicate);
    if (!ending || !hasSameObject(ending, triple)) {
      const { object, literal, language, datatype } = triple;
      ending = { object, literal, language, datatype, text: ` <${predicate}> ${formatObject(triple)}${this.#lineEnd}` };
      this.#endings.set(predicate, ending);
    }
    this.#pending += this.#subject.text + ending.text;
    if (++this.size % LINES_PER_CHUNK === 0) this.#flush();
    return this;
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
    this.#flush();
    return this.#chunks;
  }

  /** The SHA-256 of the N-Quads. A server asks again at each revision. */
  hash(): string {
    for (const chunk of this.chunks().slice(this.#digested)) this.#digest.update(chunk);
    this.#digested = this.#chunks.length;
    return this.#digest.copy().digest("hex");
  }

  #flush(): void {
    if (this.#pending) this.#chunks.push(Buffer.from(this.#pending));
    this.#pending = "";
  }
}

/** What follows the object on every line of a graph's file. */
export const lineEndOf = (name: string): string => ` <${graphIri(name)}> .\n`;
