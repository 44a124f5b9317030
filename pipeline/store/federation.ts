import { text } from "node:stream/consumers";
import type { QueryEngine } from "@comunica/query-sparql";
import type { Term } from "@rdfjs/types";
import { DataFactory } from "n3";
import type { Store } from "oxigraph";
import rdf from "rdf-ext";
import sparqljs, { type Query, type SelectQuery, type SparqlQuery } from "sparqljs";
import { messageOf, TagloomError } from "../errors.js";
import { withGuardedFetch } from "./federation/guarded-fetch.js";
import { replaceServices } from "./federation/replace-services.js";
import { type Row, serviceRows } from "./federation/service-rows.js";
import { nodesOf } from "./federation/variables.js";
import { isAllowedHost, parseWebAddress, RefusedHostError, shownAddress } from "./remote/addresses.js";
import type { RequestPolicy } from "./remote/http.js";
import { JSON_RESULTS, type ResultTerm, type SparqlResults } from "./remote/results.js";

export interface FederationOptions extends RequestPolicy {
  /** The media type of the answer, such as "application/sparql-results+json" or "text/turtle". */
  format: string;
  /** Addresses of endpoints, Triple Pattern Fragments or RDF documents, whose triples join the default graph. */
  sources?: readonly string[];
  /** Oxigraph's options for choosing the dataset, when it is not the store's own. Extra sources do not combine with it. */
  dataset?: Omit<NonNullable<Parameters<Store["query"]>[1]>, "results_format">;
}

type Source = Store | string | { type: "sparql"; value: string };

// With its own factory, Comunica 4.5 drops the language of every literal in an endpoint's answer.
const COMUNICA_SETTINGS = { "@comunica/actor-init-query:dataFactory": rdf };

/**
 * Answers a query with SERVICE clauses or extra sources. Comunica does all that is remote; what is left, if the
 * store is the only source, runs in the store like any other query. Without `allowedHosts`, requests go only to the
 * hosts that the query and the sources name.
 */
export async function runFederatedQuery(store: Store, queryText: string, options: FederationOptions): Promise<string> {
  const query = parseQuery(queryText);
  const { sources = [] } = options;
  const named = [...endpointsNamedIn(query), ...sources].map((address) => parseWebAddress(address));
  const policy = { ...options, allowedHosts: options.allowedHosts ?? named.map((url) => url.host) };
  const refused = named.find((url) => !isAllowedHost(url, policy.allowedHosts));
  if (refused) throw new RefusedHostError(refused);

  let engine: QueryEngine | undefined;
  async function throughComunica(parsed: Query, from: Source[], format: string, place: string): Promise<string> {
    engine ??= new (await import("@comunica/query-sparql")).QueryEngine();
    const loaded = engine;
    return withGuardedFetch(policy, async (fetch) => {
      try {
        const result = await loaded.query(generate(parsed), { ...COMUNICA_SETTINGS, sources: from as [string], fetch });
        return await text((await loaded.resultToString(result, format)).data);
      } catch (error) {
        const [cause] = messageOf(error)
          .replace(/[^\P{Cc}\n]/gu, " ")
          .split("\n\n");
        throw new TagloomError("remote", `The query failed at ${place}: ${cause.slice(0, 400)}`, { cause: error });
      }
    });
  }
  async function evaluate(parsed: Query, format: string): Promise<string> {
    if (sources.length > 0) return throughComunica(parsed, [store, ...sources], format, "an extra source");
    return store.query(generate(parsed), { ...options.dataset, results_format: format }) as string;
  }

  let answerCount = 0;
  const engines = {
    selectLocal: async (part: SelectQuery) => rowsOf(await evaluate({ ...part, from: query.from }, JSON_RESULTS), ""),
    selectRemote: async (endpoint: string, part: SelectQuery) => {
      const place = shownAddress(parseWebAddress(endpoint));
      const answer = await throughComunica(part, [{ type: "sparql", value: endpoint }], JSON_RESULTS, place);
      return rowsOf(answer, `${answerCount++}-`);
    },
  };
  await replaceServices(query, (service, context) => serviceRows(service, context, engines));
  return evaluate(query, options.format);
}

function parseQuery(queryText: string): Query {
  let parsed: SparqlQuery;
  try {
    parsed = new sparqljs.Parser().parse(queryText);
  } catch (error) {
    throw new TagloomError("query", `The query is not valid SPARQL: ${messageOf(error)}`);
  }
  if (parsed.type !== "query") throw new TagloomError("query", "Only queries can be run, not updates.");
  return parsed;
}

function generate(query: Query): string {
  return new sparqljs.Generator().stringify(query);
}

/** The endpoints that the text itself gives: after SERVICE, or in VALUES or BIND for a variable that stands there. */
function endpointsNamedIn(query: Query): string[] {
  const nodes = [...nodesOf(query)];
  const names = nodes.filter((node) => node.type === "service").map((node) => node.name as Term);
  const valuesOf = (name: Term): unknown[] =>
    nodes.map((node) => (name.equals(node.variable as Term) ? node.expression : node[`?${name.value}`]));
  return names
    .flatMap((name) => (name.termType === "Variable" ? (valuesOf(name) as (Term | undefined)[]) : [name]))
    .flatMap((term) => (term?.termType === "NamedNode" ? [term.value] : []));
}

/** Blank node labels mean nothing beyond one answer, so `blankScope` keeps those of two answers apart. */
function rowsOf(json: string, blankScope: string): Row[] {
  const termOf = (term: ResultTerm): Row[string] => {
    if (term.type === "bnode") return DataFactory.blankNode(blankScope + term.value);
    const iri = term.type === "uri" ? term.value : term.datatype;
    // The generator does not escape IRIs, so one with ">" in it would become part of the query.
    if (iri && /[\0- <>"{}|^`\\]/.test(iri)) throw new TagloomError("remote", `${JSON.stringify(iri)} is not an IRI.`);
    if (term.type === "uri") return DataFactory.namedNode(term.value);
    const language = term["xml:lang"];
    if (language && !/^[a-z]+(-[a-z\d]+)*$/i.test(language)) {
      throw new TagloomError("remote", `${JSON.stringify(language)} is not a language tag.`);
    }
    return DataFactory.literal(term.value, language || (iri ? DataFactory.namedNode(iri) : undefined));
  };
  return ((JSON.parse(json) as SparqlResults).results?.bindings ?? []).map((row) =>
    Object.fromEntries(Object.entries(row).map(([name, term]) => [`?${name}`, termOf(term)])),
  );
}
