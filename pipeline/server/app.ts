import { Hono } from "hono";
import { query } from "../stages/actions/query.js";
import type { Project } from "../store/project.js";
import { type AccessRules, access, type ServerEnv } from "./access.js";
import { failureOf, failureResponse } from "./failures.js";

export function createApp(project: Project, rules: AccessRules): Hono<ServerEnv> {
  const app = new Hono<ServerEnv>();
  app.onError((error, context) => failureResponse(context, failureOf(error, context.get("viewer") === "owner")));
  app.use(access(rules));
  app.on(["GET", "POST"], "/sparql", async (context) => {
    const text = context.req.query("query") ?? `${(await context.req.parseBody()).query}`;
    const { body, mediaType } = await query(project, text, { allowedHosts: [] });
    return context.body(body, 200, { "Content-Type": mediaType });
  });
  // The workbench is mounted here: app.route("/", workbenchRoutes(project));
  return app;
}
