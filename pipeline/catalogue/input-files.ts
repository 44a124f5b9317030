import { createReadStream, readFileSync, statSync } from "node:fs";
import { stat } from "node:fs/promises";
import { dirname, extname, isAbsolute, join, relative, sep } from "node:path";
import { Readable } from "node:stream";
import { gunzipSync } from "node:zlib";
import { compareText } from "../collections.js";
import { codeOf, messageOf, TagloomError } from "../errors.js";
import { limits, tooLarge } from "./limits.js";

const standardInput = "-";

/** The files that a path, folder, glob or "-" stands for, in a fixed order. */
export async function expandInput(input: string): Promise<string[]> {
  if (input === standardInput) return [input];
  if (isWebAddress(input)) {
    throw new TagloomError("usage", `${input}: only documents are gathered from a URL. Download this file first.`);
  }
  const status = await stat(input).catch((error: unknown) => {
    if (codeOf(error) !== "ENOENT") throw unreadable(input, error);
  });
  if (status && !status.isDirectory()) return [input];

  const { glob, isDynamicPattern } = await import("tinyglobby");
  if (!status && !isDynamicPattern(input)) throw new TagloomError("not-found", `${input}: no such file or folder.`);
  // Hidden files, installed packages and the lock files of an open workbook are never what the user means.
  const files = status
    ? (await glob("**", { cwd: input, ignore: ["**/node_modules/**", "**/~$*"] })).map((file) => join(input, file))
    : await glob(input, { absolute: input.startsWith("/") });
  if (files.length === 0) {
    throw new TagloomError("not-found", `${input}: ${status ? "the folder has no files" : "no file matches"}.`);
  }
  return files.sort(compareText);
}

export function isWebAddress(input: string): boolean {
  return /^https?:\/\//i.test(input);
}

/** What messages call a file. */
export function displayName(path: string): string {
  return path === standardInput ? "standard input" : path;
}

/** A file's path from the working folder or, if it lies elsewhere, from the input that led to it. */
export function portableName(path: string, input: string): string {
  const local = relative(".", path);
  const isOutside = local.startsWith(`..${sep}`) || isAbsolute(local);
  return (isOutside ? relative(dirname(input.split(/[*{[]/)[0]), path) : local).replaceAll(sep, "/");
}

/** The lower-case extension without its dot, looking through ".gz" and ".bz2". */
export function extensionOf(path: string): string {
  return extname(path.toLowerCase().replace(/\.(?:gz|bz2)$/, "")).slice(1);
}

let standardInputBytes: Promise<Buffer> | undefined;

/** A file's bytes, decompressed if it is gzip or bzip2. Standard input is kept, so that it can be read again. */
export async function readBytes(path: string): Promise<Buffer> {
  try {
    const bytes = await storedBytes(path);
    if (/\.bz2$/i.test(path))
      return await collect((await import("./bzip2.js")).bunzipped(Readable.from([bytes])), path);
    const isGzip = bytes[0] === 0x1f && bytes[1] === 0x8b;
    return isGzip ? gunzipSync(bytes, { maxOutputLength: limits.fileBytes }) : bytes;
  } catch (error) {
    if (error instanceof TagloomError) throw error;
    if (codeOf(error) === "ERR_BUFFER_TOO_LARGE") throw tooLarge(displayName(path), limits.fileBytes);
    throw unreadable(path, error);
  }
}

/** As on the web, a byte order mark outranks `encoding`, and the default is UTF-8. */
export function encodingOf(bytes: Uint8Array, encoding = "utf-8"): string {
  return byteOrderMarks.get((bytes[0] << 8) | bytes[1]) ?? encoding;
}

/** Strict decoding. */
export function decodeText(bytes: Uint8Array, file: string, encoding?: string): string {
  const label = encodingOf(bytes, encoding);
  const advice = "Name its encoding with --encoding, such as --encoding windows-1252.";
  let text: string;
  try {
    const decoder = new TextDecoder(label, { fatal: true });
    // Outside stream mode, Node 20 and 22 decode windows-1252 as Latin-1, which loses "€" and curly quotes.
    text = decoder.decode(bytes, { stream: decoder.encoding === "windows-1252" });
  } catch (error) {
    if (codeOf(error) === "ERR_ENCODING_NOT_SUPPORTED") {
      throw new TagloomError("usage", `--encoding: "${label}" is not a known encoding.`);
    }
    throw new TagloomError("input", `${file}: not valid ${label} text. ${advice}`, { cause: error });
  }
  if (!text.includes("\0")) return text;
  const line = text.slice(0, text.indexOf("\0")).split("\n").length;
  throw new TagloomError("input", `${file}, line ${line}: has a zero byte, so is damaged or not ${label}. ${advice}`);
}

export async function readText(path: string, encoding?: string): Promise<string> {
  return decodeText(await readBytes(path), displayName(path), encoding);
}

const byteOrderMarks = new Map([
  [0xefbb, "utf-8"],
  [0xfffe, "utf-16le"],
  [0xfeff, "utf-16be"],
]);

async function storedBytes(path: string): Promise<Buffer> {
  if (path === standardInput) {
    standardInputBytes ??= collect(process.stdin, path);
    return standardInputBytes;
  }
  // Thousands of small files are read several times faster without a trip to the thread pool for each step.
  const status = statSync(path);
  if (status.size > limits.fileBytes) throw tooLarge(path, limits.fileBytes);
  return status.isFile() ? readFileSync(path) : collect(createReadStream(path), path);
}

async function collect(stream: Readable, path: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > limits.fileBytes) throw tooLarge(displayName(path), limits.fileBytes);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function unreadable(path: string, error: unknown): TagloomError {
  if (codeOf(error) === "ENOENT") return new TagloomError("not-found", `${path}: no such file or folder.`);
  const cause = codeOf(error)?.startsWith("Z_") ? `damaged gzip data (${messageOf(error)})` : messageOf(error);
  return new TagloomError("input", `${displayName(path)}: cannot be read: ${cause}.`, { cause: error });
}
