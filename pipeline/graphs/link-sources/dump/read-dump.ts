import { createReadStream } from "node:fs";
import { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { type Quad, StreamParser } from "n3";
import { bunzipped } from "../../../catalogue/bzip2.js";
import { messageOf, TagloomError } from "../../../errors.js";
import { withoutMalformedLines } from "./malformed-lines.js";

/** The parser keeps all that it has not understood yet, so an unclosed quotation mark could fill the memory. */
const LONGEST_STATEMENT_BYTES = 8 * 2 ** 20;

/**
 * Streams N-Triples, N-Quads or Turtle from a plain, gzip or bzip2 file, or "-", and gives the number of malformed lines
 * that it left out. What `visit` throws is passed on as it is.
 */
export async function readDump(path: string, visit: (quad: Quad) => void): Promise<number> {
  let malformed = 0;
  let unparsedBytes = 0;
  let visitFailure: unknown;
  async function* limited(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    for await (const chunk of chunks) {
      if (unparsedBytes > LONGEST_STATEMENT_BYTES) throw new Error("a statement is longer than 8 MB");
      unparsedBytes += chunk.length;
      yield chunk;
    }
  }
  const visitor = new Writable({
    objectMode: true,
    write(quad: Quad, _encoding, done) {
      unparsedBytes = 0;
      try {
        visit(quad);
        done();
      } catch (error) {
        visitFailure = error;
        done(error as Error);
      }
    },
  });
  const file = path === "-" ? process.stdin : createReadStream(path);
  try {
    await pipeline([
      /\.bz(?:ip)?2$/i.test(path) ? bunzipped(file) : file,
      ...(/\.gz(?:ip)?$/i.test(path) ? [createGunzip()] : []),
      limited,
      (chunks: AsyncIterable<Buffer>) => withoutMalformedLines(chunks, () => malformed++),
      new StreamParser(),
      visitor,
    ] as never);
    return malformed;
  } catch (error) {
    if (error === visitFailure) throw error;
    const cause = messageOf(error)
      .replace(/\p{Cc}/gu, " ")
      .replace(/(?<=^.{100}).+(?=.{60}$)/, "…");
    throw new TagloomError("input", `${path} cannot be read as a DBpedia dump: ${cause}`, { cause: error });
  }
}
