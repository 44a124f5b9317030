import type { Context } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { html, raw } from "./site/pages/html.js";
import { STYLE } from "./site/pages/style.js";
import { rootOf } from "./site/paths.js";

const POLICY =
  "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'self'; frame-ancestors 'none'";

/** A failure, for a browser. The page needs no other file, since a request for one might fail too. */
export function failurePage(context: Context, status: ContentfulStatusCode, message: string): Response {
  const asksForToken = status === 401 && context.get("takesToken") === true;
  const form = html`<form class="ask" method="post" action="${rootOf(context.req.path)}sign-in"><input type="password" name="token" placeholder="Token" aria-label="Token" autocomplete="current-password" required autofocus><button>Sign in</button></form>`;
  const title = asksForToken ? "Sign in" : status >= 500 ? "Not available at the moment" : "That did not work";
  const page = html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<link rel="icon" href="data:,">
<style>${raw(STYLE)}</style>
<main><h1>${title}</h1><p class="lead">${message}</p>${asksForToken && form}</main>
</html>`;
  return context.html(`${page}`, status, { "Content-Security-Policy": POLICY });
}
