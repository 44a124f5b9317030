import { TagloomError } from "../errors.js";
import { RESULT_FORMATS } from "../rdf/formats.js";
import { shownAddress } from "./addresses.js";
import { fetchWhole, type RemoteReply, type RequestPolicy, requireSuccess } from "./http.js";
import { parseResults, type ResultTerm } from "./results.js";

/** The protocol's dataset, which replaces that of the query. */
export interface RemoteDataset {
  defaultGraphs?: readonly string[];
  namedGraphs?: readonly string[];
}

/** The LIMIT that ends a SELECT as Tagloom writes it, with no comments and no prefixes. */
function limitOf(query: string): number | undefined {
  const [, limit] = /\sLIMIT (\d+)$/.exec(query.slice(-30)) ?? [];
  return limit && /^(?:BASE \S+\s)?SELECT/.test(query) ? Number(limit) : undefined;
}

/** A client of the SPARQL 1.1 Protocol. An answer is whole, or it is an error. */
export class SparqlClient {
  constructor(
    readonly endpoint: string,
    private readonly policy: RequestPolicy = {},
  ) {}

  async select(query: string, dataset?: RemoteDataset): Promise<Record<string, ResultTerm>[]> {
    const reply = await this.query(query, RESULT_FORMATS.json, dataset);
    const { results } = parseResults(reply);
    if (!results) throw new TagloomError("remote", `${shownAddress(reply.url)} answered a SELECT query without rows.`);
    return results.bindings;
  }

  /** The reply to any query, in the media type asked for. */
  query(query: string, accept: string, dataset: RemoteDataset = {}): Promise<RemoteReply> {
    const form = new URLSearchParams({ query });
    for (const graph of dataset.defaultGraphs ?? []) form.append("default-graph-uri", graph);
    for (const graph of dataset.namedGraphs ?? []) form.append("named-graph-uri", graph);
    return this.post(form, accept, limitOf(query));
  }

  /** A broken connection is retried, so the update must be safe to apply twice. */
  async update(update: string): Promise<void> {
    await this.post(new URLSearchParams({ update }), "*/*");
  }

  private async post(form: URLSearchParams, accept: string, mostRows?: number): Promise<RemoteReply> {
    const headers = { accept, "content-type": "application/x-www-form-urlencoded" };
    return requireSuccess(
      await fetchWhole(this.endpoint, { method: "POST", headers, body: `${form}`, mostRows }, this.policy),
    );
  }
}
