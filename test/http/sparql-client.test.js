import { describe, expect, it } from "vitest";
import { isAllowedHost } from "../../pipeline/http/addresses.js";
import { askInBatches } from "../../pipeline/http/batches.js";
import { PartialResultError } from "../../pipeline/http/http.js";
import { SparqlClient } from "../../pipeline/http/sparql-client.js";
import { localServer } from "../support/local-server.js";

const QUERY = 'SELECT * { BIND("é & +" AS ?x) }';
const ANSWER = '{"head":{"vars":["x"]},"results":{"bindings":[{"x":{"type":"typed-literal","value":"1"}}]}}';
const ROWS = [{ x: { type: "literal", value: "1" } }];
const select = (server, policy) => new SparqlClient(server.endpoint, { retryDelayMs: 1, ...policy }).select(QUERY);

describe("SparqlClient", () => {
  it("posts a form and respells Virtuoso's literals", async () => {
    const server = await localServer((response) => response.end(ANSWER));
    expect(await select(server)).toEqual(ROWS);
    expect(server.requests).toMatchObject([{ method: "POST", query: QUERY }]);
  });

  it.each(["0", new Date(0).toUTCString()])("retries when Retry-After (%s) says so", async (pause) => {
    const server = await localServer((response, { count }) =>
      count < 3 ? response.writeHead(429, { "retry-after": pause }).end() : response.end(ANSWER),
    );
    // Without the header's pause, this delay would be past the longest wait.
    expect(await select(server, { retryDelayMs: 1e9 })).toEqual(ROWS);
  });

  it("gives up on a server that stays busy, or asks for a long pause", async () => {
    const busy = await localServer((response) => response.writeHead(503).end());
    await expect(select(busy)).rejects.toThrow("answered HTTP 503 (4 attempts)");
    const closed = await localServer((response) => response.writeHead(429, { "retry-after": "3600" }).end());
    await expect(select(closed)).rejects.toThrow("a pause of 3600 s");
    expect(closed.requests).toHaveLength(1);
  });

  it("times out on silence, before the headers or after them", async () => {
    for (const answer of [() => {}, (response) => response.write("{")]) {
      await expect(select(await localServer(answer), { timeoutMs: 50 })).rejects.toThrow("within 0.05 s");
    }
  });

  it("asks again when the connection breaks", async () => {
    const server = await localServer((response, { count }) =>
      count === 1 ? response.write(ANSWER.slice(0, 30), () => response.destroy()) : response.end(ANSWER),
    );
    expect(await select(server)).toEqual(ROWS);
  });

  it.each([
    [200, { "X-SPARQL-MaxRows": "10000" }, ANSWER],
    [200, { "X-SQL-State": "S1TAT" }, ANSWER],
    [206, {}, ANSWER],
    [200, {}, ANSWER.slice(0, -3)],
  ])("takes a partial result for a failure (%s %j)", async (status, headers, body) => {
    const server = await localServer((response) => response.writeHead(status, headers).end(body));
    await expect(select(server)).rejects.toBeInstanceOf(PartialResultError);
  });

  it.each([
    [200, "<html>Sign in</html>", "Is it a SPARQL endpoint?"],
    [200, '{"results":{"bindings":[null]}}', "Is it a SPARQL endpoint?"],
    [400, "Error SP030:\u001b[2J bad\n\nSPARQL query: secret", /HTTP 400: Error SP030: \[2J bad$/],
  ])("explains a reply that is not an answer (%s %j)", async (status, body, message) => {
    await expect(select(await localServer((response) => response.writeHead(status).end(body)))).rejects.toThrow(
      message,
    );
  });

  it("refuses a reply past the size limit", async () => {
    const server = await localServer((response) => response.end(ANSWER));
    await expect(select(server, { maxReplyBytes: 10 })).rejects.toThrow("more than 10 bytes");
  });

  it("follows a redirect with its query, on the same host only", async () => {
    const moved = await localServer((response, { url }) =>
      url === "/sparql" ? response.writeHead(301, { location: "/new" }).end() : response.end(ANSWER),
    );
    expect(await select(moved)).toEqual(ROWS);
    expect(moved.requests[1].query).toBe(QUERY);
    const away = await localServer((response) => response.writeHead(307, { location: moved.endpoint }).end());
    await expect(select(away)).rejects.toThrow("Nothing was sent there");
    expect(moved.requests).toHaveLength(2);
  });

  it("uses the fetch it is given", async () => {
    const server = await localServer((response) => response.end(ANSWER));
    await select(server, { fetch: (url, init) => fetch(url, { ...init, headers: { authorization: "Bearer test" } }) });
    expect(server.requests[0].headers.authorization).toBe("Bearer test");
  });
});

it.each([
  ["https://example.org/sparql", "Example.org", true],
  ["https://example.org/sparql", "http://example.org/other", true],
  ["https://example.org/sparql", "example.org:443", true],
  ["http://example.org:8890/sparql", "example.org", false],
  ["https://example.org.example.net/", "example.org", false],
])("isAllowedHost(%s, %s) is %s", (address, entry, allowed) => {
  expect(isAllowedHost(new URL(address), [entry])).toBe(allowed);
});

it("halves batches until their answers are whole", async () => {
  const upTo = (most) => async (batch) => {
    if (batch.length > most) throw new PartialResultError(new URL("http://example.org"), "too many");
    return batch;
  };
  expect(await askInBatches([1, 2, 3, 4, 5, 6, 7], 6, upTo(2))).toEqual([1, 2, 3, 4, 5, 6, 7]);
  await expect(askInBatches([1, 2], 6, upTo(0))).rejects.toThrow("too many");
});
