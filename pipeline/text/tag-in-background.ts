import { on } from "node:events";
import { Worker } from "node:worker_threads";
import { packageFile } from "../package-files.js";
import { ROLES, type Word, withoutOverlongRuns } from "./word-roles.js";

/** Tags parts of speech in another thread, which is half the work of reading a text, and gives the words in order. */
export async function* tagInBackground<Paragraph extends { text: string }>(
  paragraphs: Paragraph[],
): AsyncGenerator<[Paragraph, Word[]]> {
  if (paragraphs.length === 0) return;
  const workerData = paragraphs.map(({ text }) => text);
  const worker = new Worker(packageFile("dist/text/tagger-worker.js"), { workerData, execArgv: [] });
  try {
    let next = 0;
    for await (const [packed] of on(worker, "message")) {
      const paragraph = paragraphs[next++];
      yield [paragraph, unpack(withoutOverlongRuns(paragraph.text), packed)];
      if (next === paragraphs.length) return;
    }
  } finally {
    await worker.terminate();
  }
}

function unpack(paragraph: string, packed: Int32Array): Word[] {
  const words: Word[] = [];
  for (let at = 0; at < packed.length; at += 3) {
    const text = paragraph.slice(packed[at], packed[at + 1]);
    words.push({ text, lower: text.toLowerCase(), start: packed[at], role: ROLES[packed[at + 2]] });
  }
  return words;
}
