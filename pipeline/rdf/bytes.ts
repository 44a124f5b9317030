/** Edits UTF-8 as text with one character for each byte, which is many times faster than decoding and encoding it. */
export const editBytes = (bytes: Buffer, edit: (text: string) => string): Buffer =>
  Buffer.from(edit(bytes.toString("latin1")), "latin1");

/** A text as `editBytes` sees it. */
export const bytesOf = (text: string): string => Buffer.from(text).toString("latin1");
