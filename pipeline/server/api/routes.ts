import { Hono } from "hono";
import type { z } from "zod";
import type { Project } from "../../store/project.js";
import { ownerOnly } from "../access.js";
import { limitedBody, mediaTypeOf, parametersOf, type ServerContext, type ServerEnv } from "../context.js";
import { refusal } from "../failures.js";
import type { ActionThreads } from "./action-threads.js";
import { checked, parsedJson } from "./input.js";
import { jsonSchemaOf, openApiDocument } from "./openapi.js";
import { OPERATIONS } from "./operations.js";

/** A URL's parameters are all text, and the schema says which are numbers or lists. */
function fromUrl(parameters: URLSearchParams, { properties = {} }: z.core.JSONSchema.BaseSchema): object {
  const typed = (name: string) => {
    const values = parameters.getAll(name);
    const { type } = (properties[name] ?? {}) as z.core.JSONSchema.BaseSchema;
    if (type === "array" || values.length > 1) return values;
    return (type === "integer" || type === "number") && values[0].trim() ? Number(values[0]) : values[0];
  };
  return Object.fromEntries([...new Set(parameters.keys())].map((name) => [name, typed(name)]));
}

/** No HTML form can send this type, which is a second guard against writes from other pages. */
async function fromBody(context: ServerContext): Promise<unknown> {
  if (mediaTypeOf(context) !== "application/json") throw refusal(415, "Send the body as application/json.");
  return parsedJson(await context.req.text(), "The body");
}

/** The JSON API, and the OpenAPI document that describes it. */
export function apiRoutes(project: Project, threads: ActionThreads): Hono<ServerEnv> {
  const app = new Hono<ServerEnv>();
  const document = openApiDocument();
  app.get("/openapi.json", (context) => context.json(document));
  for (const { method, path, isOwners, input, output, run } of OPERATIONS) {
    const schema = jsonSchemaOf(input, "input");
    if (isOwners) app[method](path, ownerOnly);
    if (method === "post") app.post(path, limitedBody);
    app[method](path, async (context) => {
      const given = method === "get" ? fromUrl(parametersOf(context), schema) : await fromBody(context);
      const result = await run(checked(input, given), { view: await context.var.view(), threads, project });
      // Parsing drops every field that the document does not name.
      return context.json(output.parse(result) as object);
    });
  }
  for (const { path } of OPERATIONS) {
    const methods = OPERATIONS.flatMap((other) => (other.path === path ? [other.method.toUpperCase()] : []));
    app.all(path, (context) => {
      context.header("Allow", methods.join(", "));
      throw refusal(405, `Use ${methods.join(" or ")}.`);
    });
  }
  return app;
}
