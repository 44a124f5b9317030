import { createRequire } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";
import { megabyte } from "../../../catalogue/limits.js";
import { TagloomError } from "../../../errors.js";
import { shownAddress } from "../../../http/addresses.js";
import { fetchWhole, requireSuccess } from "../../../http/http.js";

interface Rules {
  isAllowed(url: string, agent: string): boolean | undefined;
  getCrawlDelay(agent: string): number | undefined;
}

// The package's own typings do not describe its CommonJS export.
const parseRules: (url: string, text: string) => Rules = createRequire(import.meta.url)("robots-parser");

const agent = "Tagloom";
export const crawlerHeaders = { "user-agent": agent, accept: "text/html, text/plain;q=0.8, text/markdown;q=0.8" };

/**
 * A `fetch` that obeys the site's robots.txt, on every hop of a redirect too, and keeps to its crawl delay.
 * As RFC 9309 says, a missing file allows everything and a failing server nothing.
 */
export async function obedientFetch(site: URL, signal: AbortSignal): Promise<typeof fetch> {
  const address = new URL("/robots.txt", site).href;
  const policy = { timeoutMs: 30_000, retries: 1, maxReplyBytes: 2 * megabyte, signal };
  const reply = await fetchWhole(address, { headers: crawlerHeaders }, policy);
  const isMissing = reply.status >= 400 && reply.status < 500;
  const rules = parseRules(address, isMissing ? "" : requireSuccess(reply).body.toString());
  const delayMs = Math.min(2 ** 30, 1000 * (rules.getCrawlDelay(agent) ?? 0));
  let earliest = 0;

  return async (input, init) => {
    const url = new URL(String(input));
    if (!rules.isAllowed(site.origin + url.pathname + url.search, agent)) {
      throw new TagloomError("remote", `${shownAddress(url)} is closed to crawlers by robots.txt.`);
    }
    await sleep(Math.max(0, earliest - Date.now()), undefined, { signal });
    earliest = Date.now() + delayMs;
    return fetch(url, init);
  };
}

/** Rules that take a value. Any other word before a colon names the robot that the following rules are for. */
const ruleWithValue = /^(?:max-[a-z-]+|unavailable_after)\s*:/;

/** What robots meta elements and X-Robots-Tag headers allow this crawler. */
export function permissionsIn(ruleLists: string[]): { mayIndex: boolean; mayFollow: boolean } {
  const rules = ruleLists.flatMap((list) => {
    let isOurs = true;
    return list
      .toLowerCase()
      .split(/[,;]/)
      .flatMap((item) => {
        const [, robot, rest = item] = ruleWithValue.test(item.trim())
          ? []
          : (/^\s*([a-z*][\w-]*)\s*:(.*)/.exec(item) ?? []);
        if (robot) isOurs = [agent.toLowerCase(), "robots", "*"].includes(robot);
        return isOurs ? rest.replace(/\s*:\s*/g, ":").split(/\s+/) : [];
      });
  });
  const forbids = (rule: string): boolean => rules.includes(rule) || rules.includes("none");
  return { mayIndex: !forbids("noindex"), mayFollow: !forbids("nofollow") };
}
