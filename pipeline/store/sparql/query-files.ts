import { readFileSync } from "node:fs";
import sparqljs, { type Query, type ValuePatternRow } from "sparqljs";
import { obtain, unique } from "../../collections.js";
import type { SparqlResults } from "../../http/results.js";
import { packageFile } from "../../package-files.js";
import type { Bindings, Row, Value } from "./engine.js";
import { mapTerms, parseQuery, rewrite } from "./syntax.js";
import { termOf } from "./terms.js";

/**
 * Binds variables to terms. A VALUES block over the same variables, which is how a query file stays runnable as it
 * stands, has its rows replaced; without one, the block goes first.
 */
export function bindValues(query: Query, bindings: Bindings): Query {
  const variables = unique(bindings.flatMap(Object.keys)).map((name) => `?${name}`);
  const values: ValuePatternRow[] = bindings.map((row) =>
    Object.fromEntries(Object.entries(row).map(([name, value]) => [`?${name}`, termOf(value)])),
  );
  let replaced = false;
  const bound = rewrite(query, (node) => {
    const declared = node.type === "values" ? Object.keys((node.values as object[])[0] ?? {}) : [];
    if (!declared.some((variable) => variables.includes(variable))) return node;
    replaced = true;
    return { ...node, values };
  });
  return replaced ? bound : { ...query, where: [{ type: "values", values }, ...(query.where ?? [])] };
}

const parsedFiles = new Map<string, Query>();

/** The parsed queries/NAME.rq, with its values bound. */
export function boundQuery(name: string, bindings?: Bindings): Query {
  const file = `queries/${name}.rq`;
  const query = obtain(parsedFiles, name, () => parseQuery(readFileSync(packageFile(file), "utf8"), file));
  return bindings ? bindValues(query, bindings) : query;
}

/** The text of queries/NAME.ru with terms in place of variables, since not every store takes VALUES in an update. */
export function boundUpdate(name: string, values: Record<string, Value>): string {
  const update = new sparqljs.Parser().parse(readFileSync(packageFile(`queries/${name}.ru`), "utf8"));
  const bound = mapTerms(update, (term) =>
    term.termType === "Variable" && term.value in values ? termOf(values[term.value]) : term,
  );
  return new sparqljs.Generator().stringify(bound);
}

export function rowsOf(json: string): Row[] {
  const { results } = JSON.parse(json) as SparqlResults;
  return (results?.bindings ?? []).map((solution) => {
    const row: Row = {};
    for (const name in solution) row[name] = solution[name].value;
    return row;
  });
}
