import { obtain } from "../collections.js";
import type { Triple } from "../rdf/triple.js";
import type { Vocabulary } from "./vocabulary.js";

/** A vocabulary and its triples as numbers, with each string once. It loads many times faster than its objects. */
export interface PackedVocabulary {
  /** A JSON array. Its first item stands for no string. */
  strings: string;
  triples: Uint32Array;
  /** The terms and then the edges, each list after its length. */
  body: Uint32Array;
  successors: Map<string, string>;
}

/** Subject, predicate, object, language, datatype, and whether the object is a literal. */
const TRIPLE_SIZE = 6;

export function pack({ terms, edges, successors }: Vocabulary, source: Triple[]): PackedVocabulary {
  const numbers = new Map<string | undefined, number>([[undefined, 0]]);
  const number = (text?: string) => obtain(numbers, text, () => numbers.size);
  const triples = new Uint32Array(source.length * TRIPLE_SIZE);
  const places = new Map<Triple | undefined, number>();
  for (const [place, triple] of source.entries()) {
    const { subject, predicate, object, language, datatype, literal } = triple;
    triples.set(
      [...[subject, predicate, object, language, datatype].map(number), literal ? 1 : 0],
      place * TRIPLE_SIZE,
    );
    places.set(triple, place + 1);
  }
  const body: number[] = [];
  const list = <Item>(items: Item[], write: (item: Item) => void) => {
    body.push(items.length);
    for (const item of items) write(item);
  };
  list(terms, ({ iri, style, labels, definitions, schemes, related }) => {
    body.push(number(iri), number(style));
    list(labels, ({ text, language, role, statement }) =>
      body.push(number(text), number(language), number(role), places.get(statement) ?? 0),
    );
    list(definitions, ({ text, language }) => body.push(number(text), number(language)));
    for (const iris of [schemes, related]) list(iris, (other) => body.push(number(other)));
  });
  list(edges, ({ child, parent, kind, statement }) =>
    body.push(number(child), number(parent), number(kind), places.get(statement) ?? 0),
  );
  return { strings: JSON.stringify([...numbers.keys()]), triples, body: Uint32Array.from(body), successors };
}

export interface UnpackedVocabulary extends Vocabulary {
  /** The triples that have one of the IRIs as their subject or their object. */
  statementsAbout(iris: ReadonlySet<string>): Triple[];
}

export function unpack({ strings: json, triples, body, successors }: PackedVocabulary): UnpackedVocabulary {
  const strings: never[] = Object.assign(JSON.parse(json), [undefined]);
  const tripleAt = (at: number): Triple => {
    const [subject, predicate, object] = [strings[triples[at]], strings[triples[at + 1]], strings[triples[at + 2]]];
    if (!triples[at + 5]) return { subject, predicate, object };
    return {
      subject,
      predicate,
      object,
      literal: true,
      language: strings[triples[at + 3]],
      datatype: strings[triples[at + 4]],
    };
  };
  let read = 0;
  const text = () => strings[body[read++]];
  const statement = () => (body[read++] ? tripleAt((body[read - 1] - 1) * TRIPLE_SIZE) : undefined);
  const none: never[] = [];
  const list = <Item>(item: () => Item): Item[] => {
    const length = body[read++];
    const items: Item[] = length ? new Array(length) : none;
    for (let at = 0; at < length; at++) items[at] = item();
    return items;
  };
  const label = () => ({ text: text(), language: text(), role: text(), statement: statement() });
  const definition = () => ({ text: text(), language: text() });
  const terms = list(() => ({
    iri: text(),
    style: text(),
    labels: list(label),
    definitions: list(definition),
    schemes: list(text),
    related: list(text),
  }));
  const edges = list(() => ({ child: text(), parent: text(), kind: text(), statement: statement() as Triple }));
  const statementsAbout = (iris: ReadonlySet<string>) => {
    if (iris.size === 0) return [];
    const isWanted = strings.map((each) => iris.has(each));
    const found: Triple[] = [];
    for (let at = 0; at < triples.length; at += TRIPLE_SIZE) {
      if (isWanted[triples[at]] || (isWanted[triples[at + 2]] && !triples[at + 5])) found.push(tripleAt(at));
    }
    return found;
  };
  return { terms, edges, successors, statementsAbout };
}
