import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** An HTTP server on loopback for the length of one test. `answer(response, request)` also gets the request's count. */
export async function localServer(answer) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const body = await text(incoming);
    const form = new URLSearchParams(body || incoming.url.split("?")[1]);
    const { method, url, headers } = incoming;
    const request = { method, url, headers, body, query: form.get("query"), count: requests.length + 1 };
    requests.push(request);
    answer(response, request);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const host = `127.0.0.1:${server.address().port}`;
  return { host, origin: `http://${host}`, endpoint: `http://${host}/sparql`, requests };
}

/** A SPARQL endpoint over Turtle that caps its rows as Virtuoso does: with HTTP 200 and a header. */
export async function localEndpoint(turtle, { maxRows = Number.POSITIVE_INFINITY } = {}) {
  const { Store } = await import("oxigraph");
  let store;
  const hold = (text) => {
    store = new Store();
    store.load(text, { format: "text/turtle" });
  };
  hold(turtle);
  const server = await localServer((response, { query }) => {
    if (!query) return response.writeHead(400).end();
    const answer = JSON.parse(store.query(query, { results_format: "json" }));
    if (answer.results?.bindings.length >= maxRows) {
      answer.results.bindings.length = maxRows;
      response.setHeader("X-SPARQL-MaxRows", maxRows);
    }
    response.writeHead(200, { "content-type": "application/sparql-results+json" }).end(JSON.stringify(answer));
  });
  return { ...server, hold };
}
