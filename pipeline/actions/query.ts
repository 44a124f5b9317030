import { readdir, readFile } from "node:fs/promises";
import type { Query } from "sparqljs";
import { TagloomError } from "../errors.js";
import { packageFile } from "../package-files.js";
import {
  type AnswerFormat,
  isRdfFormat,
  isResultFormat,
  mediaTypeOf,
  type QueryFormat,
  RDF_FORMATS,
  RESULT_FORMATS,
  withoutXmlIllegals,
} from "../rdf/formats.js";
import { triplesIn } from "../rdf/triple.js";
import type { Readable } from "../store/graphs.js";
import { type DatasetDescription, datasetOf, narrowedTo } from "../store/sparql/dataset.js";
import type { Dataset, Row, Value } from "../store/sparql/engine.js";
import { bindValues, rowsOf } from "../store/sparql/query-files.js";
import { nodesOf, parseQuery, usesService } from "../store/sparql/syntax.js";
import type { FederationOptions } from "./federated-query.js";

export interface QueryOptions extends FederationOptions {
  /** The default is "json" for SELECT and ASK, and "ttl" for CONSTRUCT and DESCRIBE. */
  format?: QueryFormat;
  /** Values for the query's variables. They are bound as RDF terms, never as query text. */
  bind?: Record<string, Value>;
  /** Takes the place of the query's FROM and FROM NAMED. */
  dataset?: DatasetDescription;
  /** Loads only the graphs that this query needs, which is faster when no other query follows. */
  oneOff?: boolean;
}

export interface QueryResult {
  form: Query["queryType"];
  format: QueryFormat;
  mediaType: string;
  body: string;
}

export const givesTriples = ({ queryType }: Query): boolean => queryType === "CONSTRUCT" || queryType === "DESCRIBE";

function formatFor(parsed: Query, format: string | undefined): QueryFormat {
  if (!givesTriples(parsed)) {
    if (format === undefined || isResultFormat(format)) return format ?? "json";
  } else if (format === undefined || format === "json" || format === "xml" || isRdfFormat(format)) {
    return format === "json" ? "jsonld" : format === "xml" ? "rdf" : (format ?? "ttl");
  }
  const allowed = Object.keys(givesTriples(parsed) ? RDF_FORMATS : RESULT_FORMATS).join(", ");
  throw new TagloomError(
    "usage",
    `The results of ${parsed.queryType} cannot be written as "${format}". Use one of: ${allowed}.`,
  );
}

function withBindings(parsed: Query, bind: Record<string, Value> = {}): Query {
  const mentioned = nodesOf(parsed).flatMap((node) =>
    Object.entries(node).flatMap(([key, term]) => [key.slice(1), (term as { value?: unknown } | undefined)?.value]),
  );
  return Object.entries(bind).reduce((bound, [name, value]) => {
    if (!mentioned.includes(name)) throw new TagloomError("usage", `The query has no variable ?${name} to bind.`);
    return bindValues(bound, [{ [name]: value }]);
  }, parsed);
}

async function evaluate(parsed: Query, dataset: Dataset, format: AnswerFormat, options: QueryOptions): Promise<string> {
  if (usesService(parsed) || options.sources?.length) {
    return (await import("./federated-query.js")).federatedQuery(parsed, dataset, format, options);
  }
  const { services, manifest } = dataset.graphs;
  return (await services.engineFor(manifest)).query(parsed, dataset, format);
}

/** Runs a SELECT, ASK, CONSTRUCT or DESCRIBE over the effective view, unless the query names its own graphs. */
export async function query(
  project: Readable,
  sparql: string | Query,
  options: QueryOptions = {},
): Promise<QueryResult> {
  const bound = withBindings(typeof sparql === "string" ? parseQuery(sparql) : sparql, options.bind);
  const format = formatFor(bound, options.format);
  const whole = datasetOf(await project.read(), bound, options.dataset);
  const dataset = options.oneOff ? narrowedTo(bound, whole) : whole;
  let body = await evaluate({ ...bound, from: undefined }, dataset, isRdfFormat(format) ? "nt" : format, options);
  if (format === "xml") body = withoutXmlIllegals(body);
  else if (isRdfFormat(format) && format !== "nt") {
    body = (await import("../rdf/serialise.js")).serialiseTriples(triplesIn(body), format);
  }
  return { form: bound.queryType, format, mediaType: mediaTypeOf(format), body };
}

/** Runs a SELECT and gives each solution's values as strings. */
export async function select(
  project: Readable,
  sparql: string,
  options: Omit<QueryOptions, "format"> = {},
): Promise<Row[]> {
  const { form, body } = await query(project, sparql, { ...options, format: "json" });
  if (form !== "SELECT") throw new TagloomError("usage", `select() takes a SELECT, not ${form}. Use query().`);
  return rowsOf(body);
}

export interface SavedQuery {
  name: string;
  /** The file's opening comment. */
  description: string;
  text: string;
}

/** The queries that ship for users, from queries/saved. */
export async function savedQueries(): Promise<SavedQuery[]> {
  const files = (await readdir(packageFile("queries/saved"))).filter((file) => file.endsWith(".rq")).sort();
  return Promise.all(
    files.map(async (file) => {
      const text = await readFile(packageFile(`queries/saved/${file}`), "utf8");
      return { name: file.slice(0, -".rq".length), description: /^#\s*(.*)/.exec(text)?.[1] ?? "", text };
    }),
  );
}
