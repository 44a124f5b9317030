const iri = String.raw`<[^<> \n]*> `;
const strayInIri = String.raw`(?:${iri}){0,2}<[^<>\n "{}|^\x60\\]*(?:\\[uU][^<>\n "{}|^\x60\\]*)*(?:[ "{}|^\x60]|\\[^uU])(?<!<[ ])`;
const brokenEscape = String.raw`${iri}${iri}"[^"\\\n]*(?:\\[^\n][^"\\\n]*)*?\\(?![tbnrf"'\\]|u[\da-fA-F]{4}|U[\da-fA-F]{8})`;
const malformedLine = new RegExp(String.raw`^(?:${strayInIri}|${brokenEscape})[^\n]* \.$`, "gm");

/** Only a dump with a statement on each line has such faults, and its lines are far shorter. */
const LONGEST_LINE_BYTES = 2 ** 20;

/**
 * DBpedia's releases hold a few lines with a quotation mark in an IRI or an escape cut short, and the parser stops at
 * the first. They are blanked, so that other lines keep their numbers.
 */
export async function* withoutMalformedLines(chunks: AsyncIterable<Buffer>, count: () => void): AsyncGenerator<Buffer> {
  const blank = (): string => {
    count();
    return "";
  };
  // Latin-1 keeps every byte as it is, also where a chunk ends inside a character.
  const cleaned = (lines: string): Buffer => Buffer.from(lines.replace(malformedLine, blank), "latin1");
  let rest = "";
  for await (const chunk of chunks) {
    const text = rest + chunk.toString("latin1");
    const end = rest.length > LONGEST_LINE_BYTES ? text.length : text.lastIndexOf("\n") + 1;
    rest = text.slice(end);
    if (end > 0) yield cleaned(text.slice(0, end));
  }
  if (rest) yield cleaned(rest);
}
