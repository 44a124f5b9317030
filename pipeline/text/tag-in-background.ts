import { Thread } from "../threads.js";
import { partOfSpeechTagger, ROLES, type Word, withoutOverlongRuns } from "./word-roles.js";

const BATCHES = 100;

/** Tags parts of speech in another thread, which is half the work of reading a text, and gives the words in order. */
export async function* tagInBackground<Paragraph extends { text: string }>(
  paragraphs: Paragraph[],
): AsyncGenerator<[Paragraph, Word[]]> {
  const thread = new Thread<{ tagPacked: typeof tagPacked }>("text/tag-in-background");
  const size = Math.ceil(paragraphs.length / BATCHES);
  const from = (start: number) => paragraphs.slice(start, start + size).map(({ text }) => text);
  try {
    let next: Promise<Int32Array[]> | undefined;
    for (let start = 0; start < paragraphs.length; start += size) {
      const texts = from(start);
      const packed = await (next ?? thread.run("tagPacked", texts));
      next = thread.run("tagPacked", from(start + size));
      next.catch(() => {});
      for (const [at, text] of texts.entries())
        yield [paragraphs[start + at], unpack(withoutOverlongRuns(text), packed[at])];
    }
  } finally {
    await thread.stop();
  }
}

/** Each word travels as its start, end and role, since copying objects would undo the gain. */
export async function tagPacked(texts: string[]): Promise<Int32Array[]> {
  const tag = await partOfSpeechTagger();
  const numbersOf = ({ start, text, role }: Word) => [start, start + text.length, ROLES.indexOf(role)];
  return texts.map((text) => new Int32Array(tag(text).flatMap(numbersOf)));
}

function unpack(paragraph: string, packed: Int32Array): Word[] {
  const words: Word[] = [];
  for (let at = 0; at < packed.length; at += 3) {
    const text = paragraph.slice(packed[at], packed[at + 1]);
    words.push({ text, lower: text.toLowerCase(), start: packed[at], role: ROLES[packed[at + 2]] });
  }
  return words;
}
