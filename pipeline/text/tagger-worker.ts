// The thread of tagInBackground. Each word travels as its start, end and role, since copying objects would undo the gain.
import { parentPort, workerData } from "node:worker_threads";
import { partOfSpeechTagger, ROLES } from "./word-roles.js";

const tag = await partOfSpeechTagger();
for (const paragraph of workerData as string[]) {
  const numbers: number[] = [];
  for (const { start, text, role } of tag(paragraph)) numbers.push(start, start + text.length, ROLES.indexOf(role));
  parentPort?.postMessage(new Int32Array(numbers));
}
