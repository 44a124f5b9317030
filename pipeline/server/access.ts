import { createHash, timingSafeEqual } from "node:crypto";
import querystring from "node:querystring";
import type { Context, MiddlewareHandler } from "hono";
import { getCookie, setCookie } from "hono/cookie";
import { limitedBody, type ServerEnv } from "./context.js";
import { refusal } from "./failures.js";
import type { Viewer } from "./views.js";

export interface AccessRules {
  /** Whether anyone, and any web page, may read what is published. */
  isPublic: boolean;
  token?: string;
  /** The server's address as its users see it. */
  base(): string;
}

const LOOPBACK = /^(?:localhost|127(?:\.\d{1,3}){3}|\[::1\]|::1)$/i;
const PROXY_HEADERS = ["forwarded", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip", "via"];

export const isLoopback = (hostname: string): boolean => LOOPBACK.test(hostname);

const digest = (text: string): Buffer => createHash("sha256").update(text).digest();

const isSameSecret = (given: string | undefined, secret: string): boolean =>
  given !== undefined && timingSafeEqual(digest(given), digest(secret));

/** Whether another web page made the request. Following a link from one does not count: that page sees nothing. */
function isFromAnotherPage({ req }: Context, proxy?: string): boolean {
  const origin = req.header("origin");
  if (origin !== undefined) {
    const host = req.header("host");
    return ![`http://${host}`, `https://${host}`, proxy].includes(origin);
  }
  const site = req.header("sec-fetch-site") ?? "none";
  if (site === "none" || site === "same-origin") return false;
  return !(req.method === "GET" && req.header("sec-fetch-dest") === "document");
}

/** A Host that is not loopback means that a name was pointed at this machine, as in DNS rebinding. */
function isDirect({ req }: Context): boolean {
  const hostname = (req.header("host") ?? "").replace(/:\d+$/, "");
  return isLoopback(hostname) && PROXY_HEADERS.every((name) => req.header(name) === undefined);
}

/** Browsers share cookies among a host's ports, so each token has a cookie of its own. */
function sessionOf(token: string): { name: string; value: string } {
  const hex = digest(`session ${token}`).toString("hex");
  return { name: `tagloom-${hex.slice(0, 8)}`, value: hex.slice(8) };
}

function viewerOf(context: Context, { isPublic, token, base }: AccessRules): Viewer {
  if (token) {
    const bearer = /^Bearer +(.*)$/i.exec(context.req.header("authorization") ?? "")?.[1];
    if (isSameSecret(bearer, token)) return "owner";
    if (bearer !== undefined) throw refusal(401, "The token is wrong.");
    const { name, value } = sessionOf(token);
    if (isSameSecret(getCookie(context, name), value) && !isFromAnotherPage(context, new URL(base()).origin))
      return "owner";
  }
  // Behind a proxy every client comes from loopback, so on a public server or with a token, that proves nothing.
  if (isPublic) return "public";
  if (token) throw refusal(401, "This project is private: it answers only to its token.");
  if (!isDirect(context)) {
    throw refusal(403, "This project is private: it answers only as localhost. Serve it with --public or a token.");
  }
  if (isFromAnotherPage(context)) {
    throw refusal(403, "This project is private: other web pages may not use it. Serve it with --public.");
  }
  return "owner";
}

/** A "+" in the address is taken as it stands, since a token has no space. */
const tokenInAddress = ({ req }: Context): string[] => {
  const [, typed] = /[?&]token=(.*)/.exec(req.url) ?? [];
  return typed === undefined ? [] : [typed, querystring.unescape(typed), req.query("token") ?? ""];
};

/** Trades the token for a cookie, so that it does not stay in the address bar. */
function signIn(context: Context, given: string[], token: string, base: string): Response {
  if (!given.some((text) => isSameSecret(text.trim(), token))) throw refusal(401, "The token is wrong.");
  const { name, value } = sessionOf(token);
  const { req } = context;
  const secure = req.header("x-forwarded-proto") === "https" || base.startsWith(`https://${req.header("host")}/`);
  // With no path, a browser keeps the cookie to the sub-path that it asked for.
  setCookie(context, name, value, { httpOnly: true, sameSite: "Lax", secure, path: undefined });
  return context.redirect("./", 303);
}

/** Decides who is asking, before any route runs. */
export function access(rules: AccessRules): MiddlewareHandler<ServerEnv> {
  return async (context, next) => {
    const { req } = context;
    context.header("X-Content-Type-Options", "nosniff");
    if (rules.isPublic) {
      context.header("Access-Control-Allow-Origin", "*");
      if (req.method === "OPTIONS") {
        context.header("Access-Control-Allow-Methods", "GET, HEAD, POST");
        context.header("Access-Control-Allow-Headers", "Accept, Authorization, Content-Type");
        context.header("Access-Control-Max-Age", "86400");
        return context.body(null, 204);
      }
    }
    if (rules.token) {
      context.set("takesToken", true);
      const given = req.path === "/" ? tokenInAddress(context) : [];
      if (req.path === "/sign-in") {
        if (req.method !== "POST") throw refusal(401, "The owner signs in with the server's token.");
        await limitedBody(
          context,
          async () => void given.push(...new URLSearchParams(await req.text()).getAll("token")),
        );
      }
      if (given.length) return signIn(context, given, rules.token, rules.base());
    }
    const viewer = viewerOf(context, rules);
    context.set("viewer", viewer);
    context.header("Cache-Control", viewer === "owner" ? "private, no-store" : "no-cache");
    context.header("Vary", "Accept, Authorization, Cookie");
    await next();
  };
}

export const ownerOnly: MiddlewareHandler<ServerEnv> = (context, next) => {
  if (context.get("viewer") !== "owner") throw refusal(401, "Only the owner may do this, with the server's token.");
  return next();
};
