import { unique } from "../../collections.js";
import { plainText, unwrapped } from "../plain-text.js";

const thinWords = 30;
/** Enough to show what an API is about, without letting one with 900 operations outweigh the rest. */
const addedWords = 120;

/** A description, followed by the summaries of the API's operations if it says too little alone. */
export function describedBy(description: string | undefined, summaries: () => (string | undefined)[]): string {
  const own = plainText(description ?? "");
  if (wordCount(own) >= thinWords) return own;
  const lines = [own];
  let words = 0;
  for (const summary of unique(summaries())) {
    const [firstLine] = plainText(unwrapped(summary?.slice(0, 2000) ?? "")).split("\n");
    const [sentence] = firstLine.split(/(?<=[.!?]) /);
    if (lines.includes(sentence)) continue;
    lines.push(sentence);
    words += wordCount(sentence);
    if (words >= addedWords) break;
  }
  return lines.join("\n");
}

function wordCount(text: string): number {
  return text.split(/\s+/, addedWords).filter(Boolean).length;
}
