import { randomUUID } from "node:crypto";
import { open, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";

export const TEMPORARY_FILE: RegExp = /^[0-9a-f-]{36}\.tmp$/;

export const temporaryPathIn = (folder: string): string => join(folder, `${randomUUID()}.tmp`);

async function flush(path: string, mode: string): Promise<void> {
  const handle = await open(path, mode);
  try {
    await handle.sync();
  } finally {
    await handle.close();
  }
}

/** Gives a finished file its name, so that neither a kill nor a power cut leaves part of it under that name. */
export async function moveDurably(temporary: string, path: string): Promise<void> {
  await flush(temporary, "r+");
  await rename(temporary, path);
  // Windows cannot open a folder, and journals the rename itself.
  if (process.platform !== "win32") await flush(dirname(path), "r");
}

export async function writeDurably(
  path: string,
  chunks: Iterable<Buffer | string> | AsyncIterable<Buffer | string>,
  temporary = temporaryPathIn(dirname(path)),
): Promise<void> {
  try {
    await writeFile(temporary, chunks);
    await moveDurably(temporary, path);
  } catch (error) {
    await rm(temporary, { force: true });
    throw error;
  }
}
