import type { HttpBindings } from "@hono/node-server";
import type { Context, MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { TagloomError } from "../errors.js";
import { number } from "../text/count.js";
import { refusal } from "./failures.js";
import type { View, Viewer } from "./views.js";

export interface ServerEnv {
  Bindings: HttpBindings;
  Variables: {
    viewer: Viewer;
    /** Whether there is a token to sign in with. */
    takesToken?: boolean;
    /** The project as this viewer may see it. Routes that the public can reach read nothing else. */
    view(): Promise<View>;
  };
}

export type ServerContext = Context<ServerEnv>;

const MAX_BODY_BYTES = 4_000_000;

export const limitedBody: MiddlewareHandler = bodyLimit({
  maxSize: MAX_BODY_BYTES,
  onError(context) {
    // The rest of the body is never read, so the connection cannot serve another request.
    context.header("Connection", "close");
    throw refusal(413, `A request may have ${number(MAX_BODY_BYTES)} bytes at most.`);
  },
});

/** The request's media type, without parameters. */
export const mediaTypeOf = ({ req }: Context): string =>
  (req.header("content-type") ?? "").split(";")[0].trim().toLowerCase();

export function parsedJson(text: string, what: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new TagloomError("input", `${what} is not valid JSON.`);
  }
}

export const parametersOf = ({ req }: Context): URLSearchParams => new URL(req.url).searchParams;

/** Sends text as the client takes it, and lets other requests in between the pieces. */
export function streamed(context: Context, pieces: AsyncIterable<string | Uint8Array>, mediaType: string): Response {
  const headers = { "Content-Type": mediaType };
  if (context.req.method === "HEAD") return context.body(null, 200, headers);
  const iterator = pieces[Symbol.asyncIterator]();
  const body = new ReadableStream({
    async pull(controller) {
      await new Promise(setImmediate);
      const { done, value } = await iterator.next();
      if (done) controller.close();
      else controller.enqueue(Buffer.from(value));
    },
    cancel: async () => void (await iterator.return?.()),
  });
  return context.body(body, 200, headers);
}
