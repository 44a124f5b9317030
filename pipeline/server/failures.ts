import type { Context } from "hono";
import { HTTPException } from "hono/http-exception";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { type ErrorKind, TagloomError } from "../errors.js";
import { failurePage } from "./failure-page.js";

const STATUSES: Record<ErrorKind, ContentfulStatusCode> = {
  input: 400,
  usage: 400,
  query: 400,
  "not-found": 404,
  limit: 422,
  project: 500,
  remote: 502,
  busy: 503,
};

/** A request that HTTP itself has a word for, such as 405 or 406. */
export const refusal = (status: ContentfulStatusCode, message: string): HTTPException =>
  new HTTPException(status, { message });

export const isFault = (status: number): boolean => status === 500 || status === 502;

export interface Failure {
  status: ContentfulStatusCode;
  kind: ErrorKind | "refused" | "internal";
  message: string;
}

/** What a client is told. A fault may name the project's files or its store, so only the owner reads those. */
export function failureOf(error: Error, isOwner: boolean): Failure {
  if (error instanceof HTTPException) return { status: error.status, kind: "refused", message: error.message };
  const kind = error instanceof TagloomError ? error.kind : "internal";
  const status = kind === "internal" ? 500 : STATUSES[kind];
  return { status, kind, message: isFault(status) && !isOwner ? "The server could not answer." : error.message };
}

export function failureResponse(context: Context, { status, kind, message }: Failure, asPage: boolean): Response {
  if (status === 503) context.header("Retry-After", "2");
  if (status === 401) context.header("WWW-Authenticate", "Bearer");
  if (asPage) return failurePage(context, status, message);
  // SPARQL clients show an error's body as it is.
  if (context.req.path === "/sparql") return context.text(`${message}\n`, status);
  return context.json({ error: { kind, message } }, status);
}
