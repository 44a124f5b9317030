import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, TagloomError } from "../errors.js";
import { isAllowedHost, parseWebAddress, RefusedHostError, shownAddress } from "./addresses.js";

export interface RequestPolicy {
  /** Replaces the global `fetch`, for instance to authenticate. */
  fetch?: typeof fetch;
  /** Where requests and their redirects may go. The default is the host of the address itself. */
  allowedHosts?: readonly string[];
  /** For one attempt, up to the last byte of its reply. */
  timeoutMs?: number;
  /** Further attempts after a busy server or a broken connection. */
  retries?: number;
  /** The first pause when the server asks for none. It doubles with each attempt. */
  retryDelayMs?: number;
  maxReplyBytes?: number;
  signal?: AbortSignal;
}

export interface RemoteRequest {
  method?: string;
  headers?: HeadersInit;
  body?: string | Uint8Array<ArrayBuffer>;
  /** The most rows that the answer can have, so that one cut at no fewer is whole. */
  mostRows?: number;
}

export interface RemoteReply {
  /** Where the reply came from, after redirects. */
  url: URL;
  status: number;
  headers: Headers;
  body: Buffer<ArrayBuffer>;
}

/** The server sent only part of the answer. A smaller question may succeed. */
export class PartialResultError extends TagloomError {
  constructor(url: URL, cause: string) {
    super("remote", `${shownAddress(url)} sent only part of its answer: ${cause}.`);
  }
}

// DBpedia gives up on a query after 120 s, and its own account of that is the more useful error.
const DEFAULTS = { timeoutMs: 130_000, retries: 3, retryDelayMs: 1000, maxReplyBytes: 256 * 2 ** 20 };
const LONGEST_PAUSE_MS = 120_000;
const LONGEST_TIMEOUT_MS = 86_400_000;
const MOST_REDIRECTS = 5;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const BUSY = new Set([429, 502, 503, 504]);

/** Gives a reply read to its end, with any status but those of a redirect, a busy server or a partial answer. */
export async function fetchWhole(
  address: string,
  request: RemoteRequest,
  policy: RequestPolicy = {},
): Promise<RemoteReply> {
  const url = parseWebAddress(address);
  const { timeoutMs = DEFAULTS.timeoutMs } = policy;
  if (!(timeoutMs > 0 && timeoutMs <= LONGEST_TIMEOUT_MS)) {
    throw new TagloomError("usage", "A time-out must be more than 0 seconds, and a day at most.");
  }
  const retries = policy.retries ?? DEFAULTS.retries;
  for (let attempt = 0; ; attempt++) {
    const outcome = await attemptRequest(url, request, policy);
    if ("body" in outcome) return refusePartial(outcome, request);
    const pauseMs = outcome.pauseMs ?? (policy.retryDelayMs ?? DEFAULTS.retryDelayMs) * 2 ** attempt;
    if (attempt >= retries || pauseMs > LONGEST_PAUSE_MS) {
      const advice = outcome.pauseMs ? ` It asks for a pause of ${Math.ceil(pauseMs / 1000)} s.` : "";
      const tries = attempt > 0 ? ` (${attempt + 1} attempts)` : "";
      throw new TagloomError("remote", `${shownAddress(url)} ${outcome.problem}${tries}.${advice}`);
    }
    await sleep(pauseMs, undefined, { signal: policy.signal });
  }
}

/** Throws what the server said, unless the status is one of success. */
export function requireSuccess(reply: RemoteReply): RemoteReply {
  if (reply.status >= 200 && reply.status < 300) return reply;
  // Virtuoso follows its message with the whole query.
  const [firstLine = ""] = reply.body.toString("utf8", 0, 400).trim().split("\n");
  const said = firstLine.startsWith("<") ? "" : firstLine.replace(/\p{Cc}/gu, " ").trim();
  throw new TagloomError(
    "remote",
    `${shownAddress(reply.url)} answered HTTP ${reply.status}${said ? `: ${said}` : "."}`,
  );
}

async function attemptRequest(
  url: URL,
  request: RemoteRequest,
  policy: RequestPolicy,
): Promise<RemoteReply | { problem: string; pauseMs?: number }> {
  const timeoutMs = policy.timeoutMs ?? DEFAULTS.timeoutMs;
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), timeoutMs);
  try {
    const signal = AbortSignal.any([timeout.signal, ...(policy.signal ? [policy.signal] : [])]);
    const reply = await followRedirects(url, request, { ...policy, signal });
    if (!BUSY.has(reply.status)) return reply;
    return { problem: `answered HTTP ${reply.status}`, pauseMs: retryAfterMs(reply.headers) };
  } catch (error) {
    policy.signal?.throwIfAborted();
    if (error instanceof TagloomError) throw error;
    // A query that took this long would only load the server again.
    if (timeout.signal.aborted) {
      throw new TagloomError("remote", `${shownAddress(url)} did not answer within ${timeoutMs / 1000} s.`);
    }
    return { problem: `could not be read: ${messageOf((error as Error).cause ?? error) || messageOf(error)}` };
  } finally {
    clearTimeout(timer);
  }
}

async function followRedirects(start: URL, request: RemoteRequest, policy: RequestPolicy): Promise<RemoteReply> {
  const headers = new Headers(request.headers);
  let { method = "GET", body } = request;
  let url = start;
  for (let hops = 0; hops <= MOST_REDIRECTS; hops++) {
    if (!isAllowedHost(url, policy.allowedHosts ?? [start.host])) {
      throw new RefusedHostError(url, hops > 0 ? start : undefined);
    }
    const init: RequestInit = { method, headers, body, redirect: "manual", signal: policy.signal };
    const response = await (policy.fetch ?? fetch)(url.href, init);
    const location = REDIRECTS.has(response.status) ? response.headers.get("location") : null;
    if (location === null) {
      const whole = await readBody(response, url, policy.maxReplyBytes ?? DEFAULTS.maxReplyBytes);
      return { url, status: response.status, headers: response.headers, body: whole };
    }
    await response.body?.cancel();
    const next = parseWebAddress(location, url);
    if (url.protocol === "https:" && next.protocol === "http:") {
      throw new TagloomError(
        "remote",
        `${shownAddress(url)} redirects to ${shownAddress(next)}, which is not encrypted.`,
      );
    }
    if (next.origin !== url.origin) headers.delete("authorization");
    // A 303 to the same path only moves the endpoint, usually to https, and the query has to go along.
    if (response.status === 303 && next.pathname !== url.pathname) [method, body] = ["GET", undefined];
    url = next;
  }
  throw new TagloomError("remote", `${shownAddress(start)} redirects more than ${MOST_REDIRECTS} times.`);
}

async function readBody(response: Response, url: URL, maxBytes: number): Promise<Buffer<ArrayBuffer>> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > maxBytes) throw new TagloomError("limit", `${shownAddress(url)} sent more than ${maxBytes} bytes.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Retry-After is a number of seconds or an HTTP date (RFC 9110, 10.2.3). */
function retryAfterMs(headers: Headers): number | undefined {
  const value = headers.get("retry-after")?.trim() ?? "";
  const pause = /^\d+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now();
  return Number.isNaN(pause) ? undefined : Math.max(0, pause);
}

/** Virtuoso sends a partial result with HTTP 200, and marks it in headers only. It marks any that reaches its row limit. */
function refusePartial(reply: RemoteReply, { mostRows = Number.POSITIVE_INFINITY }: RemoteRequest): RemoteReply {
  const rowLimit = reply.headers.get("x-sparql-maxrows");
  if (rowLimit !== null && !(Number(rowLimit) >= mostRows))
    throw new PartialResultError(reply.url, `it stops at ${Number(rowLimit)} rows`);
  if (reply.headers.get("x-sql-state") === "S1TAT") throw new PartialResultError(reply.url, "it ran out of time");
  if (reply.status === 206) throw new PartialResultError(reply.url, "HTTP 206");
  return reply;
}
