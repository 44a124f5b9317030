/** Splits Markdown into its YAML front matter, if it has any, and its body. */
export function splitFrontMatter(markdown: string): { frontMatter?: string; body: string } {
  const text = markdown.replace(/\r\n?/g, "\n");
  const match = /^(\s*---[ \t]*\n(?:[\s\S]*?\n)??)(?:---|\.\.\.)[ \t]*(?:\n|$)/.exec(text);
  return match ? { frontMatter: match[1], body: text.slice(match[0].length) } : { body: text };
}
