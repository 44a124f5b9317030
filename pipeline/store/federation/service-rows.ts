import type { Term } from "@rdfjs/types";
import { DataFactory } from "n3";
import sparqljs, { type Pattern, type SelectQuery, type ServicePattern, type ValuePatternRow } from "sparqljs";
import { groupBy, unique } from "../../collections.js";
import { TagloomError } from "../../errors.js";
import { RefusedHostError } from "../remote/addresses.js";
import { askInBatches } from "../remote/batches.js";
import { operation } from "../sparql/syntax.js";
import { certainVariables } from "./variables.js";

/** A solution, keyed by "?name" as in a VALUES block. */
export type Row = ValuePatternRow;

export interface Engines {
  /** The one endpoint that the query gives a variable, in whatever scope. */
  namedFor(variable: Term): Term | undefined;
  selectLocal(query: SelectQuery): Promise<Row[]>;
  selectRemote(endpoint: string, query: SelectQuery): Promise<Row[]>;
}

const KEYS_PER_REQUEST = 200;
const { literal, variable } = DataFactory;

/** Asks a SERVICE clause's endpoint about the values that `context` gives its variables, and no others. */
export async function serviceRows(service: ServicePattern, context: Pattern[], engines: Engines): Promise<Pattern> {
  const name = service.name as Term;
  const endpointColumn = name.termType === "Variable" ? `?${name.value}` : undefined;
  const wanted = [...certainVariables(service.patterns)].map((each) => `?${each}`);
  const columns = unique([...wanted, ...(endpointColumn ? [endpointColumn] : [])]);
  const solutions = columns.length > 0 ? await engines.selectLocal(select(context, columns)) : [{}];
  const keyColumns = wanted.filter((column) => solutions.every((row) => row[column]));
  // A local blank node equals nothing remote.
  const sendable = solutions.filter((row) => keyColumns.every((column) => row[column]?.termType !== "BlankNode"));

  const answers: Row[][] = [];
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
  keys: Row[],
  ask: (query: SelectQuery) => Promise<Row[]>,
): Promise<Row[]> {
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

function select(where: Pattern[], distinctColumns?: string[]): SelectQuery {
  const variables: SelectQuery["variables"] = distinctColumns?.map((column) => variable(column.slice(1))) ?? [
    new sparqljs.Wildcard(),
  ];
  return { type: "query", queryType: "SELECT", prefixes: {}, distinct: Boolean(distinctColumns), variables, where };
}

function distinctKeys(rows: Row[], columns: string[]): Row[] {
  const keys = rows.map((row) => Object.fromEntries(columns.map((column) => [column, row[column]])));
  return [...new Map(keys.map((key) => [JSON.stringify(key), key])).values()];
}

/** VALUES cannot hold a blank node, so each travels as its label and is made again by BNODE. */
function asPattern(rows: Row[]): Pattern {
  if (rows.length === 0) return { type: "values", values: [] };
  const columns = unique(rows.flatMap(Object.keys));
  if (columns.length === 0) {
    return { type: "union", patterns: rows.map(() => ({ type: "group", patterns: [] })) };
  }
  const blankColumns = columns.filter((column) => rows.some((row) => row[column]?.termType === "BlankNode"));
  const values = rows.map((row) => {
    const cells: Row = Object.fromEntries(columns.map((column) => [column, row[column]]));
    for (const column of blankColumns) {
      const term = row[column];
      const isBlank = term?.termType === "BlankNode";
      delete cells[column];
      cells[`${column}__term`] = isBlank ? undefined : term;
      cells[`${column}__blank`] = isBlank ? literal(Buffer.from(term.value).toString("hex")) : undefined;
    }
    return cells;
  });
  if (blankColumns.length === 0) return { type: "values", values };
  const where: Pattern[] = [{ type: "values", values }, ...blankColumns.map((column) => restoreBlank(column.slice(1)))];
  return { type: "group", patterns: [{ ...select(where, columns), distinct: false }] };
}

function restoreBlank(name: string): Pattern {
  const expression = operation("coalesce", variable(`${name}__term`), operation("BNODE", variable(`${name}__blank`)));
  return { type: "bind", variable: variable(name), expression };
}
