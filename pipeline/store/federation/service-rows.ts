import type { Term } from "@rdfjs/types";
import type { Pattern, SelectQuery, ServicePattern } from "sparqljs";
import { groupBy, unique } from "../../collections.js";
import { TagloomError } from "../../errors.js";
import { RefusedHostError } from "../../http/addresses.js";
import { askInBatches } from "../../http/batches.js";
import { certainVariables, select } from "../sparql/patterns.js";
import { asPattern, type Solution } from "./rows.js";

export interface ServiceEngines {
  /** The one endpoint that the query gives a variable, in whatever scope. */
  namedFor(variable: Term): Term | undefined;
  selectLocal(query: SelectQuery): Promise<Solution[]>;
  selectRemote(endpoint: string, query: SelectQuery): Promise<Solution[]>;
}

const KEYS_PER_REQUEST = 200;

/** Asks a SERVICE clause's endpoint about the values that `context` gives its variables, and no others. */
export async function serviceRows(
  service: ServicePattern,
  context: Pattern[],
  engines: ServiceEngines,
): Promise<Pattern> {
  const name = service.name as Term;
  const endpointColumn = name.termType === "Variable" ? `?${name.value}` : undefined;
  const wanted = [...certainVariables(service.patterns)].map((each) => `?${each}`);
  const columns = unique([...wanted, ...(endpointColumn ? [endpointColumn] : [])]);
  const solutions =
    columns.length > 0 ? await engines.selectLocal({ ...select(context, columns), distinct: true }) : [{}];
  const keyColumns = wanted.filter((column) => solutions.every((row) => row[column]));
  // A local blank node equals nothing remote.
  const sendable = solutions.filter((row) => keyColumns.every((column) => row[column]?.termType !== "BlankNode"));

  const answers: Solution[][] = [];
  for (const [endpoint, rows] of groupBy(
    sendable,
    (row) => (endpointColumn ? (row[endpointColumn] ?? engines.namedFor(name)) : name)?.value,
  )) {
    if (endpoint === undefined) {
      throw new TagloomError("query", `SERVICE ${endpointColumn} has no value. Name one with --endpoint URL.`);
    }
    const named = endpointColumn ? { [endpointColumn]: rows[0][endpointColumn] } : {};
    const answer = await askEndpoint(service, distinctKeys(rows, keyColumns), (query) =>
      engines.selectRemote(endpoint, query),
    );
    answers.push(answer.map((row) => ({ ...row, ...named })));
  }
  return asPattern(answers.flat());
}

async function askEndpoint(
  service: ServicePattern,
  keys: Solution[],
  ask: (query: SelectQuery) => Promise<Solution[]>,
): Promise<Solution[]> {
  const body: Pattern = { type: "group", patterns: service.patterns };
  try {
    return await askInBatches(keys, KEYS_PER_REQUEST, (values) =>
      ask(select(Object.keys(values[0]).length > 0 ? [{ type: "values", values }, body] : service.patterns)),
    );
  } catch (error) {
    // SPARQL 1.1 Federated Query, 2.3: a silent failure is one solution that binds nothing.
    if (service.silent && error instanceof TagloomError && !(error instanceof RefusedHostError)) return [{}];
    throw error;
  }
}

function distinctKeys(rows: Solution[], columns: string[]): Solution[] {
  const keys = rows.map((row) => Object.fromEntries(columns.map((column) => [column, row[column]])));
  return [...new Map(keys.map((key) => [JSON.stringify(key), key])).values()];
}
