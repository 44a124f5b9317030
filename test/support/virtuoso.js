import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { freePorts } from "./free-ports.js";

// What a new Virtuoso database starts with.
const ADMINISTRATOR = { user: "dba", password: "dba" };

function configuration(folder, sqlPort, httpPort, { maxRows = 10_000, buffers = 20_000 }) {
  return `[Database]
DatabaseFile = virtuoso.db
ErrorLogFile = virtuoso.log
LockFile = virtuoso.lck
TransactionFile = virtuoso.trx
xa_persistent_file = virtuoso.pxa
TempStorage = TempDatabase

[TempDatabase]
DatabaseFile = virtuoso-temp.db
TransactionFile = virtuoso-temp.trx

[Parameters]
ServerPort = 127.0.0.1:${sqlPort}
DisableUnixSocket = 1
DirsAllowed = ${folder}
NumberOfBuffers = ${buffers}
MaxDirtyBuffers = ${Math.floor(buffers * 0.75)}
CaseMode = 2

[HTTPServer]
ServerPort = 127.0.0.1:${httpPort}
ServerThreads = 10

[SPARQL]
ResultSetMaxRows = ${maxRows}
MaxQueryExecutionTime = 120
`;
}

function online(server) {
  return new Promise((resolve, reject) => {
    let log = "";
    for (const stream of [server.stdout, server.stderr]) {
      stream.on("data", (chunk) => {
        log += chunk;
        if (/Server online at/.test(log) && /HTTP.* server online at/.test(log)) resolve();
      });
    }
    server.on("error", (error) => reject(new Error(`Install virtuoso-opensource-7-bin: ${error.message}`)));
    server.on("close", (code, signal) => {
      // After a crash, a test sees only a refused connection.
      if (!server.killed) console.error(`Virtuoso stopped by itself (${signal ?? code}):\n${log}`);
      reject(new Error("Virtuoso did not start."));
    });
  });
}

/**
 * Starts Debian's Virtuoso on free loopback ports, with a new database in a temporary folder.
 * `maxRows` is the row cap, 10,000 as on DBpedia; `buffers` is the cache in pages of 8 kB.
 */
export async function startVirtuoso(options = {}) {
  const folder = await mkdtemp(join(tmpdir(), "tagloom-virtuoso-"));
  const [sqlPort, httpPort] = await freePorts(2);
  await writeFile(join(folder, "virtuoso.ini"), configuration(folder, sqlPort, httpPort, options));
  const server = spawn("virtuoso-t", ["+foreground", "+configfile", "virtuoso.ini"], { cwd: folder });
  const kill = () => server.kill("SIGKILL");
  process.once("exit", kill);

  async function stop() {
    process.off("exit", kill);
    if (server.pid && server.exitCode === null && server.signalCode === null) {
      kill();
      await once(server, "exit");
    }
    await rm(folder, { recursive: true, force: true });
  }

  async function sql(statement) {
    const login = [`127.0.0.1:${sqlPort}`, ADMINISTRATOR.user, ADMINISTRATOR.password];
    const { stdout, stderr } = await promisify(execFile)("isql-vt", [...login, `exec=${statement}`]);
    // The client exits with 0 after a failed statement.
    if (/\*\*\* Error/.test(stdout + stderr)) throw new Error(stdout + stderr);
    return stdout;
  }

  async function load(turtle, graph = "http://dbpedia.org") {
    const file = join(folder, "load.ttl");
    await writeFile(file, turtle);
    await sql(`DB.DBA.TTLP_MT(file_to_string_output('${file}'), '', '${graph}', 255);`);
  }

  await online(server).catch(async (error) => {
    await stop();
    throw error;
  });
  const origin = `http://127.0.0.1:${httpPort}`;
  return { origin, endpoint: `${origin}/sparql`, ...ADMINISTRATOR, sql, load, stop };
}
