import { PartialResultError } from "./http.js";

/**
 * Asks about `keys` a batch at a time and joins the answers. A batch whose answer is cut short is halved,
 * and so are those after it. An answer cut short for a single key is an error.
 */
export async function askInBatches<Key, Row>(
  keys: readonly Key[],
  batchSize: number,
  ask: (batch: Key[]) => Promise<Row[]>,
): Promise<Row[]> {
  const answers: Row[][] = [];
  let size = batchSize;
  for (let start = 0; start < keys.length; ) {
    const batch = keys.slice(start, start + size);
    try {
      answers.push(await ask(batch));
      start += batch.length;
    } catch (error) {
      if (!(error instanceof PartialResultError) || batch.length === 1) throw error;
      size = Math.ceil(batch.length / 2);
    }
  }
  return answers.flat();
}
