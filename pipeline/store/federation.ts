import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import type { QueryEngine } from "@comunica/query-sparql";
import type { Quad, Source as RdfSource, Term } from "@rdfjs/types";
import { Parser } from "n3";
import rdf from "rdf-ext";
import type { Query, SelectQuery } from "sparqljs";
import { messageOf, TagloomError } from "../errors.js";
import { isAllowedHost, parseWebAddress, RefusedHostError, shownAddress } from "../http/addresses.js";
import type { RequestPolicy } from "../http/http.js";
import type { SparqlResults } from "../http/results.js";
import { type AnswerFormat, RDF_FORMATS, RESULT_FORMATS } from "../rdf/formats.js";
import { triplesOf } from "../rdf/rdfjs.js";
import { serialiseTriples } from "../rdf/serialise.js";
import { fetchWhatIsGrouped } from "./federation/aggregates.js";
import { withGuardedFetch } from "./federation/guarded-fetch.js";
import { replaceServices } from "./federation/replace-services.js";
import { solutionsOf } from "./federation/rows.js";
import { type ServiceEngines, serviceRows } from "./federation/service-rows.js";
import type { MemoryGraph } from "./sparql/memory-graph.js";
import { isAggregated } from "./sparql/patterns.js";
import { markedTerm, unmarked } from "./sparql/repairs/written-literals.js";
import { writeResults } from "./sparql/results.js";
import { nodesOf, rewrite, writeQuery } from "./sparql/syntax.js";

type ComunicaSource = RdfSource | string | { type: "sparql"; value: string };

export interface FederatedRun extends RequestPolicy {
  format: AnswerFormat;
  /** The local graphs that GRAPH can reach. */
  namedGraphs?: string[];
  /** Addresses of endpoints, Triple Pattern Fragments or RDF documents, whose triples join the default graph. */
  sources?: readonly string[];
}

const COMUNICA_SETTINGS = {
  // With its own factory, Comunica 4.5 drops the language of every literal in an endpoint's answer.
  "@comunica/actor-init-query:dataFactory": rdf,
  // Else it empties a whole query in which any pattern has no match, be it under MINUS or NOT EXISTS.
  "@comunica/bus-query-source-identify:traverse": true,
};

/** The local graph with its literals as they were written. */
function sourceOf({ store }: MemoryGraph): RdfSource {
  function written({ subject, predicate, object, graph }: Quad): Quad {
    const isTyped = object.termType === "Literal" && !object.language;
    return rdf.quad(
      subject,
      predicate,
      isTyped ? rdf.literal(object.value, rdf.namedNode(unmarked(object.datatype.value))) : object,
      graph,
    );
  }
  return {
    match: (...terms) =>
      Readable.from((store.match(...(terms.map((term) => term && markedTerm(term)) as [])) as Quad[]).map(written)),
  };
}

/**
 * Answers a query with SERVICE clauses or extra sources. Comunica does all that is remote; what is left, if the
 * local graph is the only source, runs there like any other query. Without `allowedHosts`, requests go only to the
 * hosts that the query and the sources name.
 */
export async function runFederatedQuery(local: MemoryGraph, parsed: Query, options: FederatedRun): Promise<string> {
  const query = rewrite(parsed, (copy) => copy);
  const { sources = [] } = options;
  const services = nodesOf(query).flatMap(({ type, name }) => (type === "service" ? [name as Term] : []));
  const endpoints = services.flatMap((name) => endpointsFor(name, parsed).map(({ value }) => value));
  const named = [...endpoints, ...sources].map((address) => parseWebAddress(address));
  const policy = { ...options, allowedHosts: options.allowedHosts ?? named.map((url) => url.host) };
  const refused = named.find((url) => !isAllowedHost(url, policy.allowedHosts));
  if (refused) throw new RefusedHostError(refused);

  let loading: Promise<QueryEngine> | undefined;
  async function throughComunica(
    part: Query,
    from: ComunicaSource[],
    mediaType: string,
    place: string,
  ): Promise<string> {
    loading ??= import("@comunica/query-sparql").then((comunica) => new comunica.QueryEngine());
    const engine = await loading;
    return withGuardedFetch(policy, async (fetch) => {
      try {
        const result = await engine.query(writeQuery(part), { ...COMUNICA_SETTINGS, sources: from as [string], fetch });
        return await text((await engine.resultToString(result, mediaType)).data);
      } catch (error) {
        const [cause] = messageOf(error).split("\n\n");
        throw new TagloomError("remote", `The query failed at ${place}: ${cause.slice(0, 400)}`, { cause: error });
      }
    });
  }
  async function evaluate(part: Query, format: AnswerFormat): Promise<string> {
    if (sources.length === 0) return local.query(part, format, options.namedGraphs);
    const copy = rewrite(part, (node) => node);
    await fetchWhatIsGrouped(copy, {
      fromSources: async (inner) => solutionsOf(JSON.parse(await acrossSources(inner, "json"))),
      fromStore: async (inner) => solutionsOf(JSON.parse(local.query(inner, "json"))),
    });
    return isAggregated(copy) ? local.query(copy, format) : acrossSources(copy, format);
  }
  async function acrossSources(part: Query, format: AnswerFormat): Promise<string> {
    const mediaType = format === "nt" ? RDF_FORMATS.nt : RESULT_FORMATS.json;
    return rewritten(
      await throughComunica(part, [sourceOf(local), ...sources], mediaType, "an extra source"),
      part,
      format,
    );
  }

  let answerCount = 0;
  const engines: ServiceEngines = {
    namedFor(variable) {
      const [first, ...others] = endpointsFor(variable, parsed);
      return others.length === 0 ? first : undefined;
    },
    selectLocal: async (part) => solutionsOf(JSON.parse(await evaluate(part, "json"))),
    async selectRemote(endpoint: string, part: SelectQuery) {
      const place = shownAddress(parseWebAddress(endpoint));
      const answer = await throughComunica(part, [{ type: "sparql", value: endpoint }], RESULT_FORMATS.json, place);
      return solutionsOf(JSON.parse(answer), `${answerCount++}-`);
    },
  };
  await replaceServices(query, (service, context) => serviceRows(service, context, engines));
  return evaluate(query, options.format);
}

/** Comunica has no RDF/XML and puts brackets round IRIs in CSV, so its answer is written again. */
function rewritten(answer: string, query: Query, format: AnswerFormat): string | Promise<string> {
  if (format === "nt") return serialiseTriples(triplesOf(new Parser().parse(answer), "s", "an extra source"), format);
  const results: SparqlResults = JSON.parse(answer);
  // Comunica names no variables when it finds that no source can match.
  const projected = ((query as SelectQuery).variables ?? []).flatMap((column) =>
    "variable" in column ? column.variable.value : column.termType === "Variable" ? column.value : [],
  );
  return writeResults(projected.length > 0 ? { ...results, head: { vars: projected } } : results, format);
}

/** The endpoints that the text itself gives for what follows SERVICE: an IRI, or a variable's VALUES and BINDs. */
function endpointsFor(name: Term, query: Query): Term[] {
  if (name.termType === "NamedNode") return [name];
  const values = nodesOf(query).map((node) =>
    (node.variable as Term | undefined)?.value === name.value ? node.expression : node[`?${name.value}`],
  );
  return (values as (Term | undefined)[]).filter((term) => term?.termType === "NamedNode") as Term[];
}
