// The server's packages take longer to load than all the rest, so the library loads them at first use.
import type * as Agents from "../mcp/server.js";
import type * as Publishing from "./publish/publish.js";
import type * as Serving from "./server.js";

/** Serves a project, which need not exist yet, and follows its changes. */
export const startServer: typeof Serving.startServer = async (...given) =>
  (await import("./server.js")).startServer(...given);

/** Writes the public view as a static site. */
export const publish: typeof Publishing.publish = async (...given) =>
  (await import("./publish/publish.js")).publish(...given);

/** A server of the Model Context Protocol, to connect to any of the SDK's transports. */
export const mcpServer: typeof Agents.mcpServer = async (...given) =>
  (await import("../mcp/server.js")).mcpServer(...given);
