import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { Agent, get } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { CLI, quantile } from "./harness.js";

const CONNECTIONS = 16;
const RUNAWAY = "SELECT (COUNT(*) AS ?all) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }";

const agent = new Agent({ keepAlive: true });

async function fetched(url, accept = "*/*", status = 200) {
  const [response] = await once(get(url, { agent, headers: { accept } }), "response");
  const body = await text(response);
  if (response.statusCode !== status) throw new Error(`${url} gave ${response.statusCode}: ${body}`);
  return body;
}

/** Makes requests on all connections for as long as `goesOn` says. */
async function load(request, goesOn) {
  const times = [];
  let sent = 0;
  const start = performance.now();
  const connection = async () => {
    while (goesOn(sent)) {
      const before = performance.now();
      await request(sent++);
      times.push((performance.now() - before) / 1000);
    }
  };
  await Promise.all(Array.from({ length: CONNECTIONS }, connection));
  const perSecond = Math.round(times.length / ((performance.now() - start) / 1000));
  return { seconds: quantile(times, 0.5), p99Seconds: quantile(times, 0.99), perSecond };
}

async function measure(bench, child, start) {
  const megabytes = () => Number(execFileSync("ps", ["-o", "rss=", "-p", `${child.pid}`])) / 1024;
  const { url } = JSON.parse((await once(child.stdout, "data"))[0]);
  const sparql = (query, status) => fetched(`${url}sparql?${new URLSearchParams({ query })}`, undefined, status);
  await Promise.all([sparql("ASK {}"), fetched(`${url}concepts`)]);
  bench.record("serve: first query and page", "command", {
    seconds: (performance.now() - start) / 1000,
    megabytes: megabytes(),
  });

  const { results } = JSON.parse(await sparql("SELECT ?api { ?api a dcat:DataService }"));
  const apiAt = (turn) => results.bindings[(turn * 7919) % results.bindings.length].api.value;
  const requests = {
    "look up a resource as Turtle": (turn) => fetched(apiAt(turn), "text/turtle"),
    "look up a resource as JSON-LD": (turn) => fetched(apiAt(turn), "application/ld+json"),
    "look up a resource as HTML": (turn) => fetched(apiAt(turn), "text/html"),
    "simple query": (turn) =>
      sparql(`SELECT ?label { <${apiAt(turn)}> dcat:theme ?concept . ?concept skos:prefLabel ?label }`),
  };
  for (const [feature, request] of Object.entries(requests)) {
    await load(request, (sent) => sent < 5000);
    bench.record(feature, "http", await load(request, (sent) => sent < 10_000));
  }

  const kinds = Object.values(requests);
  const mixed = (turn) => kinds[turn % kinds.length](Math.floor(turn / kinds.length));
  const before = megabytes();
  const figures = await load(mixed, (sent) => sent < 100_000);
  bench.record("100,000 mixed requests", "http", { ...figures, megabytesBefore: before, megabytes: megabytes() });

  let isRunning = true;
  const runaway = sparql(RUNAWAY, 422).finally(() => {
    isRunning = false;
  });
  await setTimeout(100);
  bench.record("mixed requests during a runaway query", "http", await load(mixed, () => isRunning));
  await runaway;
}

export default async function (bench) {
  const start = performance.now();
  const words = ["serve", "--public", "--port", "0", "--timeout", "10", "--json"];
  const child = spawn(process.execPath, [CLI, ...words], { cwd: bench.folder, stdio: ["ignore", "pipe", "inherit"] });
  try {
    await measure(bench, child, start);
  } finally {
    child.kill();
    agent.destroy();
  }
  await bench.command("publish", ["publish", "--base", "https://apis.example.org/", "--out", "site"]);
}
