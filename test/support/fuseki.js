import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packageFile } from "../../pipeline/package-files.js";
import { freePorts } from "./free-ports.js";

const JAR = packageFile("node_modules/.cache/fuseki/jena-fuseki-server-5.5.0.jar");

/** Starts Apache Jena Fuseki on a free loopback port, with one empty dataset in memory that takes updates. */
export async function startFuseki() {
  if (!existsSync(JAR)) throw new Error("Fuseki is not installed. Run: npm run install:fuseki");
  const folder = await mkdtemp(join(tmpdir(), "tagloom-fuseki-"));
  const [port] = await freePorts(1);
  const options = ["--localhost", `--port=${port}`, "--mem", "--update", "/apis"];
  const server = spawn("java", ["-XX:TieredStopAtLevel=1", "-jar", JAR, ...options], { cwd: folder });
  const kill = () => server.kill("SIGKILL");
  process.once("exit", kill);
  let log = "";
  await new Promise((resolve, reject) => {
    for (const stream of [server.stdout, server.stderr]) {
      stream.on("data", (chunk) => {
        log += chunk;
        if (/Start(ed| Fuseki)/.test(chunk)) resolve();
      });
    }
    server.on("error", (error) => reject(new Error(`Install Java 17 or later: ${error.message}`)));
    server.on("exit", () => reject(new Error(`Fuseki stopped:\n${log}`)));
  });
  return {
    dataset: `http://127.0.0.1:${port}/apis`,
    log: () => log,
    async stop() {
      process.off("exit", kill);
      kill();
      await once(server, "exit");
      await rm(folder, { recursive: true, force: true });
    },
  };
}
