import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import type { Project } from "../store/project.js";
import { DEFAULT_PORT } from "../store/settings.js";
import { createApp } from "./app.js";

export interface RunningServer {
  url: string;
  close(): Promise<void>;
}

export async function startServer(project: Project, { port = DEFAULT_PORT } = {}): Promise<RunningServer> {
  const server = createServer();
  await once(server.listen(port, "127.0.0.1"), "listening");
  const url = `http://localhost:${(server.address() as AddressInfo).port}/`;
  server.on("request", getRequestListener(createApp(project, { isPublic: false, base: () => url }).fetch));
  return {
    url,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
