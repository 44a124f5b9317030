import { readFile } from "node:fs/promises";
import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { getMimeType } from "hono/utils/mime";
import { megabyte } from "../../catalogue/limits.js";
import { codeOf, TagloomError } from "../../errors.js";
import { packageFile } from "../../package-files.js";
import type { Project } from "../../store/project.js";
import { ownerOnly } from "../access.js";
import type { ServerEnv } from "../context.js";
import { refusal } from "../failures.js";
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

const MAX_CALL_MEGABYTES = 1;

async function builtFile(context: Context, path: string, headers: Record<string, string>): Promise<Response> {
  const bytes = await readFile(packageFile(`dist/web/${path}`)).catch((error) => {
    throw codeOf(error) === "ENOENT" ? new TagloomError("not-found", `The workbench has no file ${path}.`) : error;
  });
  return context.body(bytes, 200, { "Content-Type": getMimeType(path) ?? "application/octet-stream", ...headers });
}

/** The page, its files and the calls that it makes. All of it is for the owner. */
export function workbenchRoutes(project: Project): Hono<ServerEnv> {
  const uploads = new Uploads();
  const bench = { project, uploads, jobs: new Jobs(project) };
  const onError = (context: Context) => {
    // The rest of the body is never read, so the connection cannot be used again.
    context.header("Connection", "close");
    throw refusal(413, `A request may have ${MAX_CALL_MEGABYTES} MB at most.`);
  };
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
    .post("/workbench/calls/:name", bodyLimit({ maxSize: MAX_CALL_MEGABYTES * megabyte, onError }), async (context) => {
      const input = await context.req.json().catch(() => {
        throw new TagloomError("usage", "The request's body must be JSON.");
      });
      const { answer } = await import("./calls.js");
      return context.json(await answer(bench, context.req.param("name"), input));
    });
}
