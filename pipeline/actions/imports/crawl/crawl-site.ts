import { extname } from "node:path/posix";
import { markdownText } from "../../../catalogue/documents/document-readers.js";
import { type HtmlPage, parseHtmlPage } from "../../../catalogue/documents/html-page.js";
import { decodeText } from "../../../catalogue/input-files.js";
import { megabyte } from "../../../catalogue/limits.js";
import { tidyLines, unwrapped } from "../../../catalogue/plain-text.js";
import { firstFew } from "../../../catalogue/reading-notes.js";
import type { DocumentRecord } from "../../../catalogue/record.js";
import { TagloomError } from "../../../errors.js";
import { parseWebAddress, shownAddress } from "../../../http/addresses.js";
import { fetchWhole, type RemoteReply, requireSuccess } from "../../../http/http.js";
import { checked, wholeNumber } from "../../../ranges.js";
import { count } from "../../../text/count.js";
import { crawlerHeaders, obedientFetch, permissionsIn } from "./robots.js";

export interface CrawlOptions {
  /** How many links away from the first page to go. */
  depth?: number;
  /** How many pages to ask for. */
  maxPages?: number;
  encoding?: string;
}

const bounds = { depth: 2, maxPages: 100, pageBytes: 5 * megabyte, totalBytes: 200 * megabyte, minutes: 30 };
const notText =
  /^\.(?:png|jpe?g|gif|svg|webp|ico|pdf|zip|gz|tgz|tar|exe|dmg|mp[34]|mov|css|js|json|xml|ya?ml|woff2?)$/i;

/** Gathers pages breadth first, one request at a time, from the host of `address` and no other. */
export async function crawlSite(
  address: string,
  options: CrawlOptions = {},
): Promise<{ documents: DocumentRecord[]; notes: string[] }> {
  const { depth: maxDepth = bounds.depth, maxPages = bounds.maxPages } = options;
  checked(wholeNumber(0), maxDepth, "--depth");
  checked(wholeNumber(), maxPages, "--max-pages");
  const start = parseWebAddress(address);
  start.hash = "";
  const signal = AbortSignal.timeout(bounds.minutes * 60_000);
  const fetch = await obedientFetch(start, signal);
  const policy = { fetch, signal, timeoutMs: 90_000, retries: 1, maxReplyBytes: bounds.pageBytes };

  const queue = [{ url: start, depth: 0 }];
  const seen = new Set([start.href]);
  const byText = new Map<string, DocumentRecord>();
  const notes: string[] = [];
  const failures: string[] = [];
  let bytes = 0;
  for (const [position, { url, depth }] of queue.entries()) {
    if (position === maxPages) notes.push(`Stopped at ${count(maxPages, "page")}; --max-pages allows more.`);
    else if (bytes > bounds.totalBytes) notes.push(`Stopped at the limit of ${bounds.totalBytes / megabyte} MB.`);
    else if (signal.aborted) notes.push(`Stopped at the limit of ${bounds.minutes} minutes.`);
    if (notes.length > 0) break;
    try {
      const reply = requireSuccess(await fetchWhole(url.href, { headers: crawlerHeaders }, policy));
      bytes += reply.body.length;
      seen.add(reply.url.href);
      const page = pageOf(reply, options.encoding);
      // The first address may hold a key in its query, which must not end up in the project.
      const id = depth === 0 ? shownAddress(reply.url) : reply.url.href;
      const { mayIndex, mayFollow } = permissionsIn(page.robots);
      const isWanted = page.text !== "" && mayIndex && !byText.has(page.text);
      if (isWanted) byText.set(page.text, { id, url: id, title: page.title, text: page.text });
      if (depth === maxDepth || !mayFollow) continue;
      for (const link of sameSiteLinks(page, reply.url)) {
        if (!seen.has(link.href) && queue.length <= maxPages) queue.push({ url: link, depth: depth + 1 });
        seen.add(link.href);
      }
    } catch (error) {
      if (depth === 0 || !(error instanceof TagloomError || signal.aborted)) throw error;
      if (error instanceof TagloomError) failures.push(`Skipped: ${error.message}`);
    }
  }
  if (byText.size === 0) throw new TagloomError("input", `${shownAddress(start)}: found no text to gather.`);
  const summary = `Gathered ${count(byText.size, "page")} from ${start.host}, to depth ${maxDepth}.`;
  return { documents: [...byText.values()], notes: [summary, ...notes, ...firstFew(failures)] };
}

function pageOf({ url, headers, body }: RemoteReply, encoding?: string): HtmlPage {
  const contentType = headers.get("content-type") ?? "text/html";
  const [, kind] = /^(?:text|application)\/(html|xhtml|plain|markdown)/i.exec(contentType) ?? [];
  if (!kind) throw new TagloomError("input", `${shownAddress(url)} is not HTML, Markdown or plain text.`);
  const declared = /charset=["']?([\w-]+)/i.exec(`${contentType} ${body.toString("latin1", 0, 1024)}`)?.[1];
  const text = decodeText(body, shownAddress(url), encoding ?? declared);
  const robots = [headers.get("x-robots-tag") ?? ""];
  if (kind === "plain") return { text: tidyLines(unwrapped(text)), links: [], robots };
  if (kind === "markdown") return { ...markdownText(text), links: [], robots };
  const page = parseHtmlPage(text, shownAddress(url));
  return { ...page, robots: [...page.robots, ...robots] };
}

function sameSiteLinks({ links, base = "" }: HtmlPage, pageUrl: URL): URL[] {
  const baseUrl = URL.canParse(base, pageUrl.href) ? new URL(base, pageUrl) : pageUrl;
  return links
    .filter((link) => URL.canParse(link, baseUrl.href))
    .map((link) => new URL(link.split("#")[0], baseUrl))
    .filter((url) => url.origin === pageUrl.origin && !notText.test(extname(url.pathname)));
}
