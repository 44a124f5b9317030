import { Parser } from "htmlparser2";
import { limits, tooDeep } from "../limits.js";
import { blockElements, tidyLines } from "../plain-text.js";

export interface HtmlPage {
  title?: string;
  text: string;
  /** As written, less those marked "nofollow". */
  links: string[];
  base?: string;
  /** What its meta elements tell all robots, or this one. */
  robots: string[];
}

/** Elements whose text is not what the page is about. */
const furniture = new Set([
  "script",
  "style",
  "noscript",
  "template",
  "svg",
  "nav",
  "footer",
  "select",
  "button",
  "pre",
]);

export function parseHtmlPage(html: string, file: string): HtmlPage {
  const page: HtmlPage = { text: "", links: [], robots: [] };
  let furnitureDepth = 0;
  let depth = 0;
  let title = "";
  let isInTitle = false;
  const parser = new Parser({
    onopentag(name, { href, rel = "", name: metaName = "", content = "" }): void {
      if (++depth > limits.htmlNesting) throw tooDeep(file, limits.htmlNesting);
      if (furniture.has(name)) furnitureDepth++;
      if (blockElements.has(name)) page.text += "\n";
      isInTitle = name === "title";
      if (name === "a" && href && !/\bnofollow\b/i.test(rel)) page.links.push(href);
      if (name === "base") page.base ??= href;
      if (name === "meta" && /^(?:robots|tagloom)$/i.test(metaName)) page.robots.push(content);
    },
    ontext(text): void {
      if (furnitureDepth > 0) return;
      if (isInTitle) title += text;
      else page.text += text.replace(/\s+/g, " ");
    },
    onclosetag(name): void {
      depth--;
      if (furniture.has(name)) furnitureDepth--;
      if (blockElements.has(name)) page.text += "\n";
      isInTitle = false;
    },
  });
  parser.end(html);
  return { ...page, title: tidyLines(title).replaceAll("\n", " ") || undefined, text: tidyLines(page.text) };
}
