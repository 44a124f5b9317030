/** The start of a long text, up to the end of a word. */
export function shortened(text: string, length: number): string {
  if (text.length <= length) return text;
  const start = text.slice(0, length).replace(/\s\S{0,30}$/, "");
  return `${start.toWellFormed()}…`;
}
