import { Hono } from "hono";
import type { z } from "zod";
import { ownerOnly } from "../access.js";
import { limitedBody, mediaTypeOf, parametersOf, parsedJson, type ServerContext, type ServerEnv } from "../context.js";
import { refusal } from "../failures.js";
import type { ActionThreads } from "./action-threads.js";
import { jsonSchemaOf, openApiDocument, ROUTES } from "./openapi.js";

/** A URL's parameters are all text, and the schema says which are numbers, flags or lists. */
function fromUrl(parameters: URLSearchParams, { properties = {} }: z.core.JSONSchema.BaseSchema): object {
  const typed = (name: string) => {
    const values = parameters.getAll(name);
    const { type } = (properties[name] ?? {}) as z.core.JSONSchema.BaseSchema;
    if (type === "array" || values.length > 1) return values;
    if (type === "boolean" && /^(?:true|false)$/.test(values[0])) return values[0] === "true";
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
export function apiRoutes(threads: ActionThreads): Hono<ServerEnv> {
  const app = new Hono<ServerEnv>();
  const document = openApiDocument();
  app.get("/openapi.json", (context) => context.json(document));
  for (const { name, method, path, access, input, output } of ROUTES) {
    const schema = jsonSchemaOf(input, "input");
    if (access !== "public") app[method](path, ownerOnly);
    if (method === "post") app.post(path, limitedBody);
    app[method](path, async (context) => {
      const given = method === "get" ? fromUrl(parametersOf(context), schema) : await fromBody(context);
      const result = await threads.callWithShownIris(await context.var.view(), name, given as never);
      // Parsing drops every field that the document does not name.
      return context.json(output.parse(result) as object);
    });
  }
  for (const { path } of ROUTES) {
    const methods = ROUTES.flatMap((other) => (other.path === path ? [other.method.toUpperCase()] : []));
    app.all(path, (context) => {
      context.header("Allow", methods.join(", "));
      throw refusal(405, `Use ${methods.join(" or ")}.`);
    });
  }
  return app;
}
