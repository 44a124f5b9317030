import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { readCatalogue } from "../../pipeline/catalogue/read-catalogue.js";

/** A folder with these files for the length of one test. Anything but text or bytes is written as JSON. */
export function folderWith(files) {
  const folder = mkdtempSync(join(tmpdir(), "tagloom-files-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    const isRaw = typeof content === "string" || content instanceof Uint8Array;
    writeFileSync(join(folder, name), isRaw ? content : JSON.stringify(content, null, 1));
  }
  return folder;
}

export function fileWith(name, content) {
  return join(folderWith({ [name]: content }), name);
}

export function readSample(name, content, options) {
  return readCatalogue(fileWith(name, content), options);
}

/** The records of a sample, without the rows that they came from. */
export async function recordsOf(name, content, options) {
  const { records } = await readSample(name, content, options);
  return records.map(({ original: _original, layout: _layout, file: _file, tagForm: _form, ...record }) => record);
}
