import { obtain } from "../collections.js";
import { interned } from "./vocabulary.js";

/** Subjects and non-literal objects are IRIs, or blank nodes written "_:name". */
export interface Triple {
  subject: string;
  predicate: string;
  object: string;
  literal?: boolean;
  language?: string;
  datatype?: string;
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the characters that an IRI may not hold
const BREAKS_OUT_OF_IRI = /[\u0000- <>"{}|^`\\]/;

export const isBlank = (node: string): boolean => node.startsWith("_:");

export function formatNode(node: string): string {
  if (BREAKS_OUT_OF_IRI.test(node)) throw new RangeError(`Not an IRI: ${JSON.stringify(node)}`);
  return isBlank(node) ? node : `<${node}>`;
}

/** An object as N-Triples has it. JSON's string escapes are all valid there. */
export function formatObject({ object, literal, language, datatype }: Omit<Triple, "subject" | "predicate">): string {
  if (!literal) return formatNode(object);
  return (
    JSON.stringify(object.toWellFormed()) + (language ? `@${language}` : datatype ? `^^${formatNode(datatype)}` : "")
  );
}

/** A triple in N-Triples without its full stop. */
export const formatTriple = (triple: Triple): string =>
  `${formatNode(triple.subject)} <${triple.predicate}> ${formatObject(triple)}`;

const [QUOTE, OPENING_BRACKET] = ['"', "<"].map((character) => character.charCodeAt(0));

/**
 * Reads back lines that `formatTriple` wrote, with or without a graph name. It is no general parser. Each term is
 * decoded from the bytes on its own: a slice of one long string would keep all of it alive, and be slow as a map's key.
 */
export function parseLines(lines: string | Buffer, visit: (triple: Triple) => void): void {
  const bytes = typeof lines === "string" ? Buffer.from(lines) : lines;
  // One character for each byte, to search in.
  const text = bytes.toString("latin1");
  const decode = (start: number, end: number) => bytes.toString(undefined, start, end);
  const node = (start: number, end: number) =>
    bytes[start] === OPENING_BRACKET ? decode(start + 1, end - 1) : decode(start, end);
  const predicates = new Map<string, string>();
  let [subject, subjectText] = ["", ""];
  for (let start = 0; start < text.length; ) {
    const end = text.indexOf("\n", start);
    const subjectEnd = text.indexOf(" ", start);
    const objectStart = text.indexOf(" ", subjectEnd + 1) + 1;
    const opening = text.slice(start, subjectEnd);
    if (opening !== subjectText) [subject, subjectText] = [node(start, subjectEnd), opening];
    const predicate = obtain(predicates, text.slice(subjectEnd, objectStart), () =>
      interned(decode(subjectEnd + 2, objectStart - 2)),
    );
    if (bytes[objectStart] === QUOTE) {
      const quoteEnd = text.lastIndexOf('"', end) + 1;
      const triple: Triple = { subject, predicate, object: JSON.parse(decode(objectStart, quoteEnd)), literal: true };
      const suffixEnd = text.indexOf(" ", quoteEnd);
      if (text[quoteEnd] === "@") triple.language = decode(quoteEnd + 1, suffixEnd);
      if (text[quoteEnd] === "^") triple.datatype = decode(quoteEnd + 3, suffixEnd - 1);
      visit(triple);
    } else visit({ subject, predicate, object: node(objectStart, text.indexOf(" ", objectStart)) });
    start = end + 1;
  }
}

export function triplesIn(lines: string | Buffer): Triple[] {
  const triples: Triple[] = [];
  parseLines(lines, (triple) => triples.push(triple));
  return triples;
}

/** The triples of one subject, in the order they were written. */
export class Resource {
  constructor(
    readonly iri: string,
    readonly triples: Triple[] = [],
  ) {}

  all(predicate: string): Triple[] {
    return this.triples.filter((triple) => triple.predicate === predicate);
  }

  values(predicate: string): string[] {
    return this.all(predicate).map((triple) => triple.object);
  }

  value(predicate: string): string | undefined {
    return this.triples.find((triple) => triple.predicate === predicate)?.object;
  }

  /** NaN when the property is absent. */
  number(predicate: string): number {
    return Number(this.value(predicate));
  }
}

export function resourcesOf(triples: Iterable<Triple>): Map<string, Resource> {
  const resources = new Map<string, Resource>();
  let last: Resource | undefined;
  for (const triple of triples) {
    if (last?.iri !== triple.subject) last = obtain(resources, triple.subject, () => new Resource(triple.subject));
    last.triples.push(triple);
  }
  return resources;
}
