import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import { OPERATIONS, type OperationName } from "../actions/operations.js";
import { TagloomError } from "../errors.js";
import { packageVersion } from "../package-files.js";
import { ActionThreads } from "../server/api/action-threads.js";
import { failureOf } from "../server/failures.js";
import { Views } from "../server/views.js";
import type { Project } from "../store/project.js";
import { number } from "../text/count.js";
import { INSTRUCTIONS, TOOLS } from "./tools.js";

export interface McpOptions {
  /** Lets the agent decide. Its decisions are recorded as an agent's. */
  write?: boolean;
  /** Shows the agent only what the public sees. */
  public?: boolean;
}

/** More would crowd out the rest of an agent's context. */
const MAX_ANSWER_LENGTH = 200_000;
const QUERY_SECONDS = 60;

/** An outline and a query's result are text already. */
function asResult(value: unknown, without: string[]): CallToolResult {
  const json = () => JSON.stringify(value, (field, part) => (without.includes(field) ? undefined : part));
  const text = typeof value === "string" ? value : ((value as { text?: string }).text ?? json());
  if (text.length <= MAX_ANSWER_LENGTH) return { content: [{ type: "text", text }] };
  const sizes = `${number(text.length)} characters, and the limit is ${number(MAX_ANSWER_LENGTH)}`;
  throw new TagloomError("limit", `The answer has ${sizes}. Ask for less, with top, depth or LIMIT.`);
}

/** A server of the Model Context Protocol, to connect to any of the SDK's transports. It follows the project's changes. */
export async function mcpServer(project: Project, options: McpOptions = {}): Promise<McpServer> {
  if (options.write && options.public) throw new TagloomError("usage", "--public only reads: leave out --write.");
  const viewer = options.public ? "public" : "owner";
  // Without a project every answer would be empty, and the agent could not tell why.
  await project.read();
  const [views, threads] = [new Views(project, (stored) => stored), new ActionThreads(project.folder)];
  const server = new McpServer({ name: "tagloom", version: packageVersion() }, { instructions: INSTRUCTIONS });
  server.server.onclose = () => Promise.all([threads.close(), views.close()]);

  async function call(name: OperationName, input: unknown, without: string[]): Promise<CallToolResult> {
    let signal: AbortSignal | undefined;
    const agent = server.server.getClientVersion()?.name || "agent";
    try {
      const view = await views.of(viewer);
      if (name === "query") {
        // Loading a large project is no part of a query's time.
        await threads.call(view, name, { query: "ASK {}" });
        signal = AbortSignal.timeout(QUERY_SECONDS * 1000);
      }
      return asResult(await threads.call(view, name, input as never, { signal, agent }), without);
    } catch (error) {
      const { message } = failureOf(error as Error, viewer === "owner");
      const text = signal?.aborted ? `The query was stopped after ${QUERY_SECONDS} s. Narrow it.` : message;
      return { isError: true, content: [{ type: "text", text }] };
    }
  }

  for (const [tool, { operation, advice, without = [], defaults = {} }] of Object.entries(TOOLS)) {
    const { summary, access, input } = OPERATIONS[operation];
    if (access === "write" ? !options.write : access === "owner" && options.public) continue;
    const fields = Object.entries<z.ZodType>((input as z.ZodObject).shape)
      .filter(([field]) => !without.includes(field))
      .map(([field, schema]) => [field, field in defaults ? schema.default(defaults[field]) : schema]);
    const inputSchema = z.strictObject(Object.fromEntries(fields));
    const annotations = { readOnlyHint: access !== "write", destructiveHint: false, openWorldHint: false };
    server.registerTool(tool, { description: `${summary}. ${advice}`, inputSchema, annotations }, (given) =>
      call(operation, given, without),
    );
  }
  return server;
}
