import { DigestClient } from "digest-fetch";
import { TagloomError } from "../../errors.js";
import { shownAddress } from "../../http/addresses.js";
import { fetchWhole, type RemoteReply, type RequestPolicy, requireSuccess } from "../../http/http.js";
import { SparqlClient } from "../../http/sparql-client.js";
import { RESULT_FORMATS } from "../../rdf/formats.js";

/** The three protocols of a SPARQL 1.1 store. */
export interface Connection {
  queries: SparqlClient;
  updates: SparqlClient;
  /** Adds N-Triples to a graph. Adding them twice does no harm. */
  append(graph: string, nTriples: string): Promise<void>;
  drop(graph: string): Promise<void>;
}

/** Answers the server's challenge with the credentials in the environment, which go nowhere else. */
function authenticatingFetch(): typeof fetch {
  const { TAGLOOM_STORE_USER: user, TAGLOOM_STORE_PASSWORD: password = "", TAGLOOM_STORE_TOKEN: token } = process.env;
  let scheme: string | undefined;
  const send = (url: string, init: RequestInit = {}): Promise<Response> => {
    const headers = Object.fromEntries(new Headers(init.headers));
    // A client for each request, since one counts its uses of a nonce and requests overlap.
    if (scheme === "digest") return new DigestClient(user as string, password).fetch(url, { ...init, headers });
    if (scheme === "basic") headers.authorization = `Basic ${Buffer.from(`${user}:${password}`).toString("base64")}`;
    else if (token) headers.authorization = `Bearer ${token}`;
    return fetch(url, { ...init, headers });
  };
  return async (url, init) => {
    let response = await send(`${url}`, init);
    if (response.status === 401 && user && !scheme) {
      scheme = /^digest/i.test(response.headers.get("www-authenticate") ?? "") ? "digest" : "basic";
      await response.body?.cancel();
      response = await send(`${url}`, init);
    }
    if (response.status !== 401) return response;
    const advice = "Set TAGLOOM_STORE_USER and TAGLOOM_STORE_PASSWORD, or TAGLOOM_STORE_TOKEN.";
    throw new TagloomError(
      "remote",
      `${shownAddress(new URL(`${url}`))} ${user || token ? "refused the" : "needs"} credentials. ${advice}`,
    );
  };
}

/** Where a store takes updates and graphs, going by how it answers a query. Most take them at the query's address. */
function servicesBeside(endpoint: string, { headers }: RemoteReply): { updates: string; graphs: string } {
  const beside = (path: string) => new URL(path, endpoint).href;
  if (/^Virtuoso/i.test(headers.get("server") ?? ""))
    return { updates: beside("sparql-auth"), graphs: beside("sparql-graph-crud-auth") };
  // Fuseki's /DATASET takes all three, but /DATASET/sparql and /DATASET/query take only queries.
  const isQueryOnly = headers.has("fuseki-request-id") && /.\/(sparql|query)$/.test(new URL(endpoint).pathname);
  return isQueryOnly ? { updates: beside("update"), graphs: beside("data") } : { updates: endpoint, graphs: endpoint };
}

export async function connect(endpoint: string): Promise<Connection> {
  const policy: RequestPolicy = { fetch: authenticatingFetch(), retries: 2, retryDelayMs: 300, timeoutMs: 600_000 };
  const queries = new SparqlClient(endpoint, policy);
  const usual = servicesBeside(endpoint, await queries.query("ASK {}", RESULT_FORMATS.json));
  const { TAGLOOM_STORE_UPDATE_URL: updateUrl = usual.updates, TAGLOOM_STORE_GRAPHS_URL: graphsUrl = usual.graphs } =
    process.env;
  const addressOf = (graph: string) =>
    `${graphsUrl}${graphsUrl.includes("?") ? "&" : "?"}${new URLSearchParams({ graph })}`;
  return {
    queries,
    updates: new SparqlClient(updateUrl, policy),
    async append(graph, body) {
      requireSuccess(
        await fetchWhole(
          addressOf(graph),
          { method: "POST", headers: { "content-type": "text/turtle" }, body },
          policy,
        ),
      );
    },
    async drop(graph) {
      const reply = await fetchWhole(addressOf(graph), { method: "DELETE" }, policy);
      if (reply.status !== 404) requireSuccess(reply);
    },
  };
}
