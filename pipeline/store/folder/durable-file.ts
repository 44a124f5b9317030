import { randomUUID } from "node:crypto";
import { open, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";

export const TEMPORARY_FILE: RegExp = /^[0-9a-f-]{36}\.tmp$/;

const FLUSHES_AT_ONCE = 32;

export const temporaryPathIn = (folder: string): string => join(folder, `${randomUUID()}.tmp`);

async function flush(path: string, mode: string): Promise<void> {
  const handle = await open(path, mode);
  try {
    await handle.sync();
  } finally {
    await handle.close();
  }
}

/** Windows cannot open a folder, and journals a rename itself. */
const flushFolder = async (path: string): Promise<unknown> => process.platform === "win32" || flush(path, "r");

/** Gives a finished file its name, so that neither a kill nor a power cut leaves part of it under that name. */
export async function moveDurably(temporary: string, path: string): Promise<void> {
  await flush(temporary, "r+");
  await rename(temporary, path);
  await flushFolder(dirname(path));
}

/** Puts files of one folder, and their names, beyond the reach of a power cut. */
export async function flushFiles(folder: string, files: string[]): Promise<void> {
  for (let start = 0; start < files.length; start += FLUSHES_AT_ONCE) {
    await Promise.all(files.slice(start, start + FLUSHES_AT_ONCE).map((file) => flush(join(folder, file), "r+")));
  }
  if (files.length > 0) await flushFolder(folder);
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
