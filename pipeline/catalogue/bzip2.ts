import { PassThrough, type Readable } from "node:stream";
import unbzip2 from "unbzip2-stream";

/** The library's stream is of the old kind, which cannot be iterated, and it reports damage with errors of its own code. */
export function bunzipped(source: Readable): Readable {
  const [decoder, output] = [unbzip2(), new PassThrough()];
  source.on("error", (error) => output.destroy(error));
  decoder.on("error", (cause) => output.destroy(new Error("its bzip2 data is damaged or cut short", { cause })));
  output.on("close", () => source.destroy());
  return source.pipe(decoder).pipe(output);
}
