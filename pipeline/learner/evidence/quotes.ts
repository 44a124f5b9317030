import { IntList } from "./int-list.js";

/** A sentence of a document, and where it starts in the document's text. */
export interface Quote {
  document: string;
  title?: string;
  quote: string;
  start: number;
}

/** The sentences that evidence rests on, kept so that showing a proposal reads no document. */
export interface Quotes {
  documents: { id: string; title?: string }[];
  bytes: Uint8Array;
  /** Three numbers a sentence: its document, its offset there, and the end of its bytes. */
  places: Int32Array;
}

export class QuoteCollector {
  private readonly places = new IntList();
  private readonly sentences: Buffer[] = [];
  private byteLength = 0;

  add(document: number, start: number, sentence: string): number {
    const bytes = Buffer.from(sentence);
    this.byteLength += bytes.length;
    for (const field of [document, start, this.byteLength]) this.places.push(field);
    return this.sentences.push(bytes) - 1;
  }

  finish(documents: Quotes["documents"]): Quotes {
    return { documents, bytes: Buffer.concat(this.sentences), places: this.places.toArray() };
  }
}

export function quoteAt({ documents, bytes, places }: Quotes, number: number): Quote {
  const [document, start, end] = places.subarray(3 * number, 3 * number + 3);
  const quote = new TextDecoder().decode(bytes.subarray(places[3 * number - 1] ?? 0, end));
  return { document: documents[document].id, title: documents[document].title, quote, start };
}
