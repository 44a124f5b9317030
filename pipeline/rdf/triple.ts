import { obtain, remembering } from "../collections.js";
import { splitAtLines } from "./bytes.js";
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

const NEEDS_ESCAPES = /[^ !#-[\]-\ud7ff]/;
const datatypeSuffix = remembering((datatype) => `^^${formatNode(datatype)}`);

/** An object as N-Triples has it. JSON's string escapes are all valid there. */
export function formatObject({ object, literal, language, datatype }: Omit<Triple, "subject" | "predicate">): string {
  if (!literal) return formatNode(object);
  const quoted = NEEDS_ESCAPES.test(object) ? JSON.stringify(object.toWellFormed()) : `"${object}"`;
  return language ? `${quoted}@${language}` : datatype ? quoted + datatypeSuffix(datatype) : quoted;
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
  const known = new Map<string, string>();
  for (const bytes of splitAtLines(typeof lines === "string" ? Buffer.from(lines) : lines)) parse(bytes, known, visit);
}

function parse(bytes: Buffer, known: Map<string, string>, visit: (triple: Triple) => void): void {
  // One character for each byte, to search in.
  const text = bytes.toString("latin1");
  const decode = (start: number, end: number) => bytes.toString(undefined, start, end);
  const node = (start: number, end: number) =>
    bytes[start] === OPENING_BRACKET ? decode(start + 1, end - 1) : decode(start, end);
  /** Predicates, languages and datatypes are few, so each is decoded and held once. */
  const common = (start: number, end: number) => {
    const key = text.slice(start, end);
    return known.get(key) ?? obtain(known, key, () => interned(decode(start, end)));
  };
  let [subject, subjectText] = ["", " "];
  for (let start = 0; start < text.length; ) {
    const subjectEnd = text.indexOf(" ", start);
    const objectStart = text.indexOf(" ", subjectEnd + 1) + 1;
    const opening = text.slice(start, subjectEnd);
    if (opening !== subjectText) {
      subject = node(start, subjectEnd);
      subjectText = opening;
    }
    const predicate = common(subjectEnd + 2, objectStart - 2);
    let end: number;
    if (bytes[objectStart] === QUOTE) {
      end = text.indexOf('"', objectStart + 1) + 1;
      const isPlain = !text.slice(objectStart, end).includes("\\");
      if (!isPlain) end = text.lastIndexOf('"', text.indexOf("\n", end)) + 1;
      const object = isPlain ? decode(objectStart + 1, end - 1) : JSON.parse(decode(objectStart, end));
      const markEnd = text.indexOf(" ", end);
      if (markEnd === end) visit({ subject, predicate, object, literal: true });
      else if (text[end] === "@")
        visit({ subject, predicate, object, literal: true, language: common(end + 1, markEnd) });
      else visit({ subject, predicate, object, literal: true, datatype: common(end + 3, markEnd - 1) });
    } else {
      end = text.indexOf(" ", objectStart);
      visit({ subject, predicate, object: node(objectStart, end) });
    }
    start = text.indexOf("\n", end) + 1 || text.length;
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
