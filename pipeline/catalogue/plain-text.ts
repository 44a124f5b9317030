import { stripVTControlCharacters } from "node:util";
import { decodeHTMLStrict } from "entities/decode";

export const blockElements = new Set(
  `address article aside blockquote body br caption center dd details div dl dt figcaption figure footer h1 h2 h3 h4 h5
  h6 head header hr html li main nav ol p pre section summary table tbody td tfoot th thead title tr ul`.split(/\s+/),
);
const inlineElements = new Set(
  `a abbr b big cite code col colgroup del em font i iframe img ins kbd link mark meta o:p q s samp small span strike
  strong sub sup tt u var wbr`.split(/\s+/),
);

// Every pattern below is bounded or stops at its own opening mark, so that cleaning takes linear time.
const markdownRules: [RegExp, string][] = [
  [/^ {0,8}(```|~~~)[^\n`]*\n[\s\S]*?(?:^ {0,8}\1|(?![\s\S]))/gm, ""],
  [/!\[[^[\]]*\]\([^()]*\)/g, ""],
  [/\[((?:[^[\]]|\[[^[\]]*\])*)\]\((?:[^()\s]|\([^()\s]*\))*(?: "[^"()]*")?\)/g, "$1"],
  [/\[([^[\]]{2,})\]\[[^[\]]*\]/g, "$1"],
  [/^ {0,3}\[[^[\]\n]+\]: *(?:https?:|[/#<]).*$/gm, ""],
  [/<(https?:\/\/[^\s<>]+)>/g, "$1"],
  [/^[ |:]*[-=*_]{3}[-=*_ |:]*$/gm, ""],
  [/^ {0,8}(?:#{1,6}|[-*+]|>+) +/gm, ""],
  [/(?<![\p{L}\p{N}*])(\*{1,3})([^\s*](?:[^*\n]*[^\s*])?)\1(?![\p{L}\p{N}*])/gu, "$2"],
  [/(?<![\p{L}\p{N}_])(_{1,2})([^\s_](?:[^_\n]*[^\s_])?)\1(?![\p{L}\p{N}_])/gu, "$2"],
  [/(?<!`)(`{1,3})([^`\n]+)\1/g, "$2"],
];

// Most text is one tidy line, which a single look shows.
const MAY_NEED_TIDYING = /[^ -~]| {2}|^ | $/;
const MAY_NEED_CLEANING = new RegExp(`${MAY_NEED_TIDYING.source}|[[<*_\`~#>=&\\\\]|^[-+]`);

/** Text without HTML, Markdown or entities. What only looks like markup, such as "List<String>" or "a < b", stays. */
export function plainText(marked: string): string {
  return untilClean(marked, (text) => decodeHTMLStrict(withoutMarkdown(withoutHtml(withRealLineBreaks(text)))));
}

/** A name or tag on one line, without HTML or entities. */
export function plainLabel(label: string): string {
  return untilClean(label, (text) => decodeHTMLStrict(text.includes("</") ? withoutHtml(text) : text)).replaceAll(
    "\n",
    " ",
  );
}

/** Exports often escape their markup once or twice over. */
function untilClean(marked: string, clean: (text: string) => string): string {
  if (!MAY_NEED_CLEANING.test(marked)) return marked;
  let text = marked;
  for (let pass = 0; pass < 8; pass++) {
    const cleaned = tidyLines(clean(text));
    if (cleaned === text) break;
    text = cleaned;
  }
  return text;
}

/** One paragraph a line, with single spaces and no control characters. */
export function tidyLines(text: string): string {
  if (!MAY_NEED_TIDYING.test(text)) return text;
  return (text.includes("\x1b") ? stripVTControlCharacters(text) : text)
    .toWellFormed()
    .replace(/[\u00ad\u200b\ufeff\ufffe\uffff]/g, "")
    .replace(/[\s\p{Cc}]{2,}|[^\S ]|\p{Cc}/gu, (gap) => (/[\n\r]/.test(gap) ? "\n" : " "))
    .trim();
}

/** Joins the lines of a hard-wrapped paragraph, since a sentence that is cut in two matches no pattern. */
export function unwrapped(text: string): string {
  const lines = text.split(/\r\n?|\n/);
  const isBlock = (line: string): boolean => /^\s*(?:$|#|```|~~~|\||[-=]{3})/.test(line);
  const joined = lines.map((line, index) => {
    const next = lines[index + 1] ?? "";
    const isCut = /^\s*\p{Ll}/u.test(next) || (line.length >= 50 && !/[.!?:]["')]?$/.test(line.trimEnd()));
    const startsItem = /^\s*(?:[-*+>]|\d+[.)])\s/.test(next);
    return line + (isCut && !startsItem && !isBlock(line) && !isBlock(next) ? " " : "\n");
  });
  return joined.join("");
}

function withoutMarkdown(text: string): string {
  if (!/[[<*_`~#>=]|^ *[-+]/m.test(text)) return text;
  return markdownRules.reduce((rest, [pattern, replacement]) => rest.replace(pattern, replacement), text);
}

function withoutHtml(text: string): string {
  if (!text.includes("<")) return text;
  const closed = new Set(text.match(/(?<=<\/)[\w:-]+(?=>)/g));
  return text
    .replace(/<!--[\s\S]*?(?:-->|$)|<(script|style)\b[^<>]*>(?:[^<]|<(?!\/?(?:script|style)\b))*<\/\1>/gi, " ")
    .replace(/<\/?([a-z][\w:-]*)(?:\s[^<>]*)?\/?>/gi, (tag, name: string) => {
      const element = name.toLowerCase();
      const hasAttributes = /=["']/.test(tag);
      const hasBareWords = !hasAttributes && /\s[^\s/>]/.test(tag) && !tag.includes("=");
      if (hasBareWords) return tag;
      if (blockElements.has(element)) return "\n";
      if (inlineElements.has(element)) return "";
      return hasAttributes || closed.has(name) || tag.endsWith("/>") ? " " : tag;
    });
}

/** Some exports write a line break as a backslash and an "n", which would glue an "n" to the next word. */
function withRealLineBreaks(text: string): string {
  const escapesBreaks = /\\n(?:\\[nr]|[\s\p{Lu}*-])|[.!?]\\n|\\r\\n/u.test(text);
  return (escapesBreaks ? text.replace(/(?:\\r)?\\n/g, "\n") : text).replace(/\r\n?/g, "\n");
}
