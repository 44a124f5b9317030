import { z } from "zod";
import { OPERATIONS, type OperationName } from "../../actions/operations.js";
import { packageVersion } from "../../package-files.js";

const Failure = z.object({ error: z.object({ kind: z.string(), message: z.string() }) });

/** The operations of the JSON API. */
export const ROUTES = Object.entries(OPERATIONS).flatMap(([name, { http, ...row }]) =>
  http ? [{ name: name as OperationName, ...row, ...http }] : [],
);

export function jsonSchemaOf(schema: z.ZodType, io: "input" | "output"): z.core.JSONSchema.BaseSchema {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, { io });
  return rest;
}

const asJson = (schema: object): object => ({ "application/json": { schema } });

function describe({ name: operationId, method, summary, access, input, output }: (typeof ROUTES)[number]): object {
  const schema = jsonSchemaOf(input, "input");
  const parameters = Object.entries(schema.properties ?? {}).map(([name, property]) => ({
    name,
    in: "query",
    required: schema.required?.includes(name) ?? false,
    schema: property,
  }));
  return {
    operationId,
    summary,
    ...(access !== "public" && { description: "For the owner only.", security: [{ token: [] }] }),
    ...(method === "get" ? { parameters } : { requestBody: { required: true, content: asJson(schema) } }),
    responses: {
      200: { description: "The result.", content: asJson(jsonSchemaOf(output, "output")) },
      default: { description: "A failure, with its cause.", content: asJson({ $ref: "#/components/schemas/Failure" }) },
    },
  };
}

/** The JSON API in OpenAPI 3.1, made from the schemas that check its requests. */
export function openApiDocument(): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const route of ROUTES) paths[route.path] = { ...paths[route.path], [route.method]: describe(route) };
  return {
    openapi: "3.1.0",
    info: { title: "Tagloom", version: packageVersion() },
    // Relative to this document, so that it holds under any proxy.
    servers: [{ url: "." }],
    paths,
    components: {
      schemas: { Failure: jsonSchemaOf(Failure, "output") },
      securitySchemes: {
        token: { type: "http", scheme: "bearer", description: "Not needed on a private server that has no token." },
      },
    },
  };
}
