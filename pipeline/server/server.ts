import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { hostname } from "node:os";
import { getRequestListener } from "@hono/node-server";
import { z } from "zod";
import { filterState } from "../actions/public-view.js";
import { codeOf, messageOf, TagloomError } from "../errors.js";
import { between, checked, wholeNumber } from "../ranges.js";
import { DEFAULT_PORT, DEFAULT_SETTINGS } from "../store/default-settings.js";
import type { Project } from "../store/project.js";
import { normaliseBase } from "../store/settings.js";
import { isLoopback } from "./access.js";
import { ActionThreads } from "./api/action-threads.js";
import { createApp } from "./app.js";
import { QueryPool } from "./sparql/query-pool.js";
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
  /** The site's name. The default is the scheme's title. */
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

/** Room for a long query in a GET. */
const MAX_HEADER_BYTES = 256 * 1024;

const FLAGS = { timeoutSeconds: "--timeout", maxResultMegabytes: "--max-result" };

const Options = z
  .looseObject({
    port: wholeNumber(0, 65535).default(DEFAULT_PORT),
    host: z.string().min(1, "must name an address.").default("127.0.0.1"),
    public: z.boolean().default(false),
    token: z
      .string()
      .regex(/^[!-~]{16,}$/, "A token needs 16 or more ASCII characters and no space. Try: openssl rand -hex 16")
      .optional(),
    timeoutSeconds: between(0.001, 86_400).default(30),
    maxResultMegabytes: z.number().positive("must be more than 0.").default(64),
  })
  .refine(
    (options) => isLoopback(options.host) || options.public || options.token,
    "On that host, other machines could reach the project. Add --public, or set a token.",
  );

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
  const { port, host, token, timeoutSeconds, maxResultMegabytes, public: isPublic } = checked(Options, options, FLAGS);
  const { allowedHosts = [], onFault = () => {}, title } = options;
  const given = options.base === undefined ? undefined : normaliseBase(options.base);
  const server = createServer({ maxHeaderSize: MAX_HEADER_BYTES });
  const url = await listen(server, port, host);

  // A base that the user chose is kept. The default one moves to wherever the server is, so that its IRIs lead here.
  const views = new Views(project, (stored) => given ?? (stored === DEFAULT_SETTINGS.base ? url : stored));
  const limits = { timeoutSeconds, maxResultBytes: maxResultMegabytes * 1e6, allowedHosts };
  const queries = { owner: new QueryPool(limits), public: new QueryPool(limits) };
  const threads = new ActionThreads(project.folder);
  const rules = { isPublic, token, base: () => views.base };
  const app = createApp({ views, queries, threads, rules, title, onFault });
  server.on("request", getRequestListener(app.fetch, { overrideGlobalObjects: false }));

  async function close(): Promise<void> {
    server.close().closeAllConnections();
    await Promise.all([
      once(server, "close"),
      queries.owner.close(),
      queries.public.close(),
      threads.close(),
      views.close(),
    ]);
  }
  try {
    // With a token the owner can still come in, to learn why nothing is published.
    const isShut = token && project.exists() && (await filterState(project)).idleRules.length > 0;
    const view = await views.of(isPublic && !isShut ? "public" : "owner");
    if (view.viewer === "public") await queries.public.prepare(view);
    return { url, base: view.base, close };
  } catch (error) {
    await close();
    throw error;
  }
}
