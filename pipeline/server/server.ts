import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { hostname } from "node:os";
import { getRequestListener } from "@hono/node-server";
import { codeOf, messageOf, TagloomError } from "../errors.js";
import type { Project } from "../store/project.js";
import { DEFAULT_PORT, DEFAULT_SETTINGS, normaliseBase } from "../store/settings.js";
import { isLoopback } from "./access.js";
import { ActionThreads } from "./api/action-threads.js";
import { createApp } from "./app.js";
import { DEFAULT_TITLE } from "./site/about.js";
import { Queries } from "./sparql/queries.js";
import { Views } from "./views.js";

export interface ServerOptions {
  /** The default is 4747, and 0 takes a free one. */
  port?: number;
  /** The address to listen on. The default is 127.0.0.1; any but loopback needs `public` or a token. */
  host?: string;
  /** Lets anyone, and any web page, read what is published. */
  public?: boolean;
  /** Once there is one, only a client that presents it is the owner. */
  token?: string;
  /** The address at which users reach the server, and so the start of its IRIs. The project is not changed. */
  base?: string;
  /** The site's name. */
  title?: string;
  /** The only hosts that SERVICE may reach. The default is none. */
  allowedHosts?: string[];
  /** A query's time limit. The default is 30. */
  timeoutSeconds?: number;
  /** The size limit of a query's result. The default is 64. */
  maxResultMegabytes?: number;
  /** Told of each failure that is the server's or the project's. */
  onFault?(error: Error): void;
}

export interface RunningServer {
  /** Where it listens. */
  url: string;
  /** The start of the IRIs that it shows. */
  base: string;
  close(): Promise<void>;
}

const MIN_TOKEN_LENGTH = 16;

/** Room for a long query in a GET. */
const MAX_HEADER_BYTES = 256 * 1024;

function requireSafe({ port, host, token, ...options }: ServerOptions & { port: number; host: string }): void {
  const refuse = (message: string): never => {
    throw new TagloomError("usage", message);
  };
  if (!Number.isInteger(port) || port < 0 || port > 65535) refuse("--port must be a whole number from 0 to 65535.");
  if (!host) refuse("--host must name an address.");
  if (!isLoopback(host) && !options.public && !token) {
    refuse(`On ${host}, other machines could reach the project. Add --public, or set a token.`);
  }
  if (token !== undefined && !(/^[!-~]+$/.test(token) && token.length >= MIN_TOKEN_LENGTH)) {
    refuse(`A token needs ${MIN_TOKEN_LENGTH} or more ASCII characters and no space. Try: openssl rand -hex 16`);
  }
  if (!((options.timeoutSeconds ?? 1) > 0)) refuse("--timeout must be more than 0.");
  if (!((options.maxResultMegabytes ?? 1) > 0)) refuse("--max-result must be more than 0.");
}

/** Listens, and gives the server's own address. */
async function listen(server: Server, port: number, host: string): Promise<string> {
  await once(server.listen(port, host), "listening").catch((error) => {
    const cause = codeOf(error) === "EADDRINUSE" ? "it is in use. Choose another with --port" : messageOf(error);
    throw new TagloomError("input", `Could not listen on ${host}, port ${port}: ${cause}.`);
  });
  const name = host === "127.0.0.1" ? "localhost" : ["0.0.0.0", "::"].includes(host) ? hostname() : host;
  return `http://${name.includes(":") ? `[${name}]` : name}:${(server.address() as AddressInfo).port}/`;
}

/** Serves a project, which need not exist yet, and follows its changes. */
export async function startServer(project: Project, options: ServerOptions = {}): Promise<RunningServer> {
  const { port = DEFAULT_PORT, host = "127.0.0.1", token, allowedHosts = [], onFault = () => {} } = options;
  const { timeoutSeconds = 30, maxResultMegabytes = 64, public: isPublic = false, title = DEFAULT_TITLE } = options;
  requireSafe({ ...options, port, host });
  const given = options.base === undefined ? undefined : normaliseBase(options.base);
  const server = createServer({ maxHeaderSize: MAX_HEADER_BYTES });
  const url = await listen(server, port, host);

  // A base that the user chose is kept. The default one moves to wherever the server is, so that its IRIs lead here.
  const views = new Views(project, (stored) => given ?? (stored === DEFAULT_SETTINGS.base ? url : stored));
  const queries = new Queries({
    timeoutSeconds,
    maxResultBytes: maxResultMegabytes * 1e6,
    allowedHosts,
  });
  const threads = new ActionThreads();
  const rules = { isPublic, token, base: () => views.base };
  const app = createApp({ project, views, queries, threads, rules, title, onFault });
  server.on("request", getRequestListener(app.fetch, { overrideGlobalObjects: false }));

  async function close(): Promise<void> {
    server.close().closeAllConnections();
    await Promise.all([once(server, "close"), queries.close(), threads.close()]);
  }
  try {
    const view = await views.of(isPublic ? "public" : "owner");
    if (isPublic) await queries.prepare(view);
    return { url, base: view.base, close };
  } catch (error) {
    await close();
    throw error;
  }
}
