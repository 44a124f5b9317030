import type { DocumentRecord } from "../../catalogue/record.js";
import { obtain, tally } from "../../collections.js";
import { coordinatedRuns, genusOf, isList, matchPatterns } from "../../text/lexical-patterns.js";
import { type Phrase, type Sentence, sentencesOf } from "../../text/noun-phrases.js";
import { tagInBackground } from "../../text/tag-in-background.js";
import { termKey } from "../../text/term-key.js";
import type { Word } from "../../text/word-roles.js";
import { IntList } from "./int-list.js";
import { KIND, LinkCollector, type Links } from "./links.js";
import { buildProfiles, type Mentions, type Profiles } from "./profiles.js";
import { QuoteCollector, type Quotes } from "./quotes.js";
import { TermCounter, type Terms } from "./terms.js";

/** Quotes name their document by its IRI. */
type NamedDocument = DocumentRecord & { iri: string };

/** All that the learners need of the texts. It does not depend on the ontology, so no decision makes it stale. */
export interface TextEvidence {
  terms: Terms;
  links: Links;
  profiles: Profiles;
  mentions: Mentions;
  /** The commonest word sequences between two terms. */
  sequences: string[];
  quotes: Quotes;
  /** For each term, the first sentence that has it. */
  firstQuotes: Int32Array;
  /** For each term, the total value of its links of each kind. */
  linkTotals: Record<"coordinated" | "above" | "below", Float32Array>;
}

/** How many of the items before it in a list each item is tied to. */
const LIST_REACH = 4;
/** A document defines its subject within this many sentences, or not at all. */
const OPENING_SENTENCES = 12;
const SEQUENCES_KEPT = 150;
const NEAREST_LEFT = /(\S+)(?: (?:the|a|ADJ|NUM|KIND))*$/;
const NEAREST_RIGHT = /^(?:(?:is|are|was|were|be|been|has|have|can|may|,|which|that) )*(\S+)/;

interface Paragraph {
  document: number;
  offset: number;
  text: string;
}

/** Boilerplate is one statement, however often it is copied. */
function distinctParagraphs(documents: DocumentRecord[]): Paragraph[] {
  const paragraphs = new Map<string, Paragraph>();
  for (const [document, record] of documents.entries()) {
    for (const { 0: text, index: offset } of record.text.matchAll(/.+/g))
      obtain(paragraphs, text, () => ({ document, offset, text }));
  }
  return [...paragraphs.values()];
}

export async function extractTextEvidence(records: Iterable<NamedDocument>): Promise<TextEvidence> {
  const documents = [...records];
  const reader = new Reader(documents);
  for await (const [paragraph, words] of tagInBackground(distinctParagraphs(documents))) reader.read(paragraph, words);
  return reader.finish();
}

class Reader {
  private readonly counter = new TermCounter();
  private readonly links = new LinkCollector();
  private readonly quotes = new QuoteCollector();
  private readonly firstQuotes: number[] = [];
  private readonly linked = new Set<number>();
  private readonly mentions = Array.from({ length: 5 }, () => new IntList());
  private readonly sequences = new Map<string, { number: number; left: number; right: number }>();
  private readonly words = new Map<string, number>();
  /** The document being read, and its subject until a sentence has defined it. */
  private opening: { document: number; subject?: string; sentences: number } = { document: -1, sentences: 0 };

  constructor(private readonly documents: NamedDocument[]) {}

  read({ document, offset, text }: Paragraph, words: Word[]): void {
    if (this.opening.document !== document) {
      const { title } = this.documents[document];
      // A title's qualifier is no part of the name: "Mercury (planet)".
      this.opening = { document, subject: title && termKey(title.replace(/\s\([^()]*\)$/, "")), sentences: 0 };
    }
    const { opening } = this;
    for (const sentence of sentencesOf(words)) {
      const quote = this.quotes.add(document, offset + sentence.start, text.slice(sentence.start, sentence.end));
      const terms = this.countMentions(sentence, document, quote);
      this.linkPatterns(sentence, terms, quote);
      const isEarly = opening.sentences++ < OPENING_SENTENCES;
      if (opening.subject && isEarly && this.linkDefinition(opening.subject, sentence, terms, quote))
        opening.subject = undefined;
    }
  }

  private countMentions({ phrases, tail }: Sentence, document: number, quote: number): Map<Phrase, number> {
    const terms = new Map<Phrase, number>();
    let before = this.sequence(phrases[0]?.before ?? "");
    for (const [index, phrase] of phrases.entries()) {
      const term = this.counter.count(phrase, document, index === 0 && phrase.before === "");
      while (this.firstQuotes.length < this.counter.shorter.length) this.firstQuotes.push(quote);
      terms.set(phrase, term);
      const after = this.sequence(phrases[index + 1]?.before ?? tail);
      const fields = [term, document, index === 0 ? -1 : before.number, before.left, after.right];
      for (const [field, list] of this.mentions.entries()) list.push(fields[field]);
      before = after;
    }
    return terms;
  }

  private sequence(words: string): { number: number; left: number; right: number } {
    const nearest = (side: RegExp): number => obtain(this.words, side.exec(words)?.[1] ?? "", () => this.words.size);
    return obtain(this.sequences, words, () => ({
      number: this.sequences.size,
      left: nearest(NEAREST_LEFT),
      right: nearest(NEAREST_RIGHT),
    }));
  }

  private linkPatterns(sentence: Sentence, terms: Map<Phrase, number>, quote: number): void {
    const termOf = (phrase: Phrase): number => terms.get(phrase) as number;
    const runs = coordinatedRuns(sentence);
    for (const { pattern, child, parent, doubtful } of matchPatterns(runs)) {
      this.links.add(termOf(parent), termOf(child), pattern, doubtful, quote);
      this.linked.add(termOf(child));
    }
    for (const run of runs.filter(isList)) {
      for (const [index, phrase] of run.entries()) {
        if (run.length > 2) this.linked.add(termOf(phrase));
        for (const earlier of run.slice(Math.max(0, index - LIST_REACH), index)) {
          this.links.add(termOf(earlier), termOf(phrase), "coordinated", run.length === 2, quote);
        }
      }
    }
  }

  /** Ties a document's subject to what the sentence says it is, if the sentence is about it. */
  private linkDefinition(subjectKey: string, sentence: Sentence, terms: Map<Phrase, number>, quote: number): boolean {
    const subject = this.counter.numbers.get(subjectKey);
    const genus = genusOf(sentence);
    if (subject === undefined || !genus) return false;
    const named = sentence.phrases.slice(0, sentence.phrases.indexOf(genus)).slice(0, 2);
    if (!named.some((phrase) => terms.get(phrase) === subject)) return false;
    this.linked.add(subject);
    this.links.add(terms.get(genus) as number, subject, "defined", false, quote);
    return true;
  }

  finish(): TextEvidence {
    const { counter } = this;
    // A phrase that is seen once, and in no list or pattern, is only a mention of its ending.
    const { terms, renumbered } = counter.finish(
      (term) => counter.shorter[term] < 0 || counter.mentions(term) > 1 || this.linked.has(term),
    );
    const firstQuotes = Int32Array.from(terms.keys, (key) => this.firstQuotes[counter.numbers.get(key) as number]);
    const links = this.links.finish(terms, renumbered, firstQuotes);
    const [phrases, documents, between, left, right] = this.mentions.map((list) => list.toArray());
    const { kept, ranks } = commonest([...this.sequences.keys()], between);
    const mentions = { terms: phrases.map((term) => renumbered[term]), documents, sequences: ranks, left, right };
    const quotes = this.quotes.finish(this.documents.map(({ iri, id, title }) => ({ id: iri, title: title ?? id })));
    return {
      terms,
      links,
      mentions,
      sequences: kept,
      quotes,
      firstQuotes,
      profiles: buildProfiles(mentions, terms),
      linkTotals: totalLinks(links),
    };
  }
}

/** The commonest sequences, and each use of one as its rank among them, or -1. */
function commonest(sequences: string[], uses: Int32Array): { kept: string[]; ranks: Int32Array } {
  const counts = tally(uses.filter((number) => number >= 0 && sequences[number] !== ""));
  const top = [...counts].sort((a, b) => b[1] - a[1]).slice(0, SEQUENCES_KEPT);
  const rankOf = new Map(top.map(([number], rank) => [number, rank]));
  return { kept: top.map(([number]) => sequences[number]), ranks: uses.map((number) => rankOf.get(number) ?? -1) };
}

function totalLinks({ starts, kinds, values }: Links): TextEvidence["linkTotals"] {
  const [coordinated, above, below] = Array.from({ length: 3 }, () => new Float32Array(starts.length - 1));
  for (let term = 0; term < coordinated.length; term++) {
    for (let link = starts[term]; link < starts[term + 1]; link++) {
      if (kinds[link] === KIND.coordinated) coordinated[term] += values[link];
      else if (kinds[link] === KIND.above) above[term] += values[link];
      else if (kinds[link] <= KIND.defined) below[term] += values[link];
    }
  }
  return { coordinated, above, below };
}
