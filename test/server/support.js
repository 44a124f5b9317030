import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { Parser } from "n3";
import { run } from "../../pipeline/actions/run.js";
import { startServer } from "../../pipeline/server/server.js";
import { cleanUps } from "../support/clean-up.js";
import { workspace } from "../support/project.js";

export const TOKEN = "a-token-for-these-tests";
export const AS_OWNER = { authorization: `Bearer ${TOKEN}` };

export const APIS = [
  {
    id: "inns",
    name: "Inns",
    description: "Book hotel rooms and compare hotel prices.",
    tags: ["Hotels", "Travel"],
    url: "https://inns.example/",
  },
  { id: "beds", name: "Beds", description: "Find cheap hotel rooms near any airport.", tags: ["hotels"] },
  { id: "wings", name: "Wings", description: "Search flights and book airline tickets.", tags: ["Flights", "Travel"] },
  { id: "till", name: "Till", description: "Accept card payments and send invoices.", tags: ["Payments"] },
  { id: "purse", name: "Purse", description: "Send card payments between wallets.", tags: ["Payments", "Wallets"] },
  { id: "cc", name: "Compiler", description: "Compile source code in the cloud.", tags: ["C", "C++"] },
];

/** A workspace whose project has been run on a small catalogue, with no bundled vocabulary. */
export async function smallProject(apis = APIS) {
  const space = workspace({ references: false });
  await run(space.project, { inputs: [space.write("shop.jsonl", apis)] });
  return space;
}

/** A server that stops after the test file. Its client, unlike `fetch`, sends any header and follows no redirect. */
export async function serve(project, options = {}) {
  const server = await startServer(project, { port: 0, ...options });
  cleanUps.push(() => server.close());

  async function send(path, { method = "GET", headers = {}, body } = {}) {
    const sent = request(new URL(path, server.url), { method, headers, agent: false });
    const [response] = await once(sent.end(body), "response");
    const content = await text(response);
    return { status: response.statusCode, headers: response.headers, text: content, json: () => JSON.parse(content) };
  }
  const get = (path, accept, headers) => send(path, { headers: { ...(accept && { accept }), ...headers } });
  const post = (path, value, headers) =>
    send(path, {
      method: "POST",
      body: JSON.stringify(value),
      headers: { "content-type": "application/json", ...headers },
    });
  const sparql = (query, headers) =>
    send("sparql", {
      method: "POST",
      body: query,
      headers: { "content-type": "application/sparql-query", ...headers },
    });

  /** The first variable's values. */
  async function column(query, headers) {
    const response = await sparql(query, headers);
    if (response.status !== 200) throw new Error(response.text);
    const { head, results } = response.json();
    return results.bindings.map((row) => row[head.vars[0]]?.value);
  }
  return { ...server, send, get, post, sparql, column };
}

export const quadsOf = (turtle) => new Parser().parse(turtle);

/** The objects, in some Turtle, of the predicates that end in `name`. */
export const objectsOf = (turtle, name) =>
  quadsOf(turtle).flatMap(({ predicate, object }) => (predicate.value.endsWith(name) ? [object.value] : []));

/** The addresses that a page's links, styles and scripts lead to. */
export const linksOf = (page, address) =>
  [...page.matchAll(/ (?:href|src)="([^"]*)"/g)].map(
    ([, href]) => new URL(href.replaceAll("&amp;", "&"), address).href,
  );

export const embeddedJsonLd = (page) =>
  JSON.parse(/<script type="application\/ld\+json">(.*?)<\/script>/s.exec(page)[1]);
