import { readFile } from "node:fs/promises";
import { type Context, Hono } from "hono";
import { getMimeType } from "hono/utils/mime";
import { codeOf, TagloomError } from "../../errors.js";
import { packageFile } from "../../package-files.js";
import { ownerOnly } from "../access.js";
import type { ActionThreads } from "../api/action-threads.js";
import { limitedBody, parsedJson, type ServerEnv } from "../context.js";
import { answer } from "./calls.js";
import { Jobs } from "./jobs.js";
import { Uploads } from "./uploads.js";

/** Nothing loads from another host, and no other page can frame the workbench. Plot and YASGUI write inline styles. */
const CONTENT_POLICY = [
  "default-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join("; ");

async function builtFile(context: Context, path: string, headers: Record<string, string>): Promise<Response> {
  const bytes = await readFile(packageFile(`dist/web/${path}`)).catch((error) => {
    throw codeOf(error) === "ENOENT" ? new TagloomError("not-found", `The workbench has no file ${path}.`) : error;
  });
  return context.body(bytes, 200, { "Content-Type": getMimeType(path) ?? "application/octet-stream", ...headers });
}

/** The page, its files and the calls that it makes. All of it is for the owner. */
export function workbenchRoutes(threads: ActionThreads): Hono<ServerEnv> {
  const [uploads, jobs] = [new Uploads(), new Jobs()];
  return new Hono<ServerEnv>()
    .get("/", (context, next) => {
      const wantsPage = /text\/html|^\*\/\*$/.test(context.req.header("accept") ?? "*/*");
      if (context.var.viewer !== "owner" || !wantsPage) return next();
      return builtFile(context, "index.html", { "Content-Security-Policy": CONTENT_POLICY });
    })
    .use("/workbench/*", ownerOnly)
    .get("/workbench/assets/:file{\\w[\\w.-]*}", (context) =>
      builtFile(context, `workbench/assets/${context.req.param("file")}`, {
        // A file's name holds a digest of its content.
        "Cache-Control": "private, max-age=31536000, immutable",
      }),
    )
    .post("/workbench/uploads", async (context) =>
      context.json({ value: await uploads.receive(context.req.query("name") ?? "", context.req.raw) }),
    )
    .post("/workbench/calls/:name", limitedBody, async (context) => {
      const input = parsedJson(await context.req.text(), "The body");
      const bench = { threads, uploads, jobs, view: context.var.view };
      return context.json(await answer(bench, context.req.param("name"), input));
    });
}
