import rdf from "rdf-ext";
import sparqljs, { type Pattern, type SelectQuery, type ValuePatternRow } from "sparqljs";
import { unique } from "../../collections.js";
import { TagloomError } from "../../errors.js";
import type { ResultTerm, SparqlResults } from "../../http/results.js";
import { isIri } from "../../rdf/iris.js";
import { operation } from "../sparql/syntax.js";
import { literal, namedNode, termOf } from "../sparql/terms.js";

/** A solution, keyed by "?name" as in a VALUES block. */
export type Solution = ValuePatternRow;

/** A SELECT of the columns, or of every variable when there are none. */
export function select(where: Pattern[], columns: string[] = []): SelectQuery {
  const named = columns.map((column) => rdf.variable(column.slice(1)));
  const variables: SelectQuery["variables"] = named.length > 0 ? named : [new sparqljs.Wildcard()];
  return { type: "query", queryType: "SELECT", prefixes: {}, variables, where };
}

/** Blank node labels mean nothing beyond one answer, so `blankScope` keeps those of two answers apart. */
export function solutionsOf({ results }: SparqlResults, blankScope = ""): Solution[] {
  const cellOf = ({ type, value, datatype, "xml:lang": language }: ResultTerm): Solution[string] => {
    if (type === "bnode") return rdf.blankNode(blankScope + value);
    const iri = type === "uri" ? value : datatype;
    // These terms are written into the next query, where an IRI with ">" in it would become part of the text.
    if (iri !== undefined && !isIri(iri)) throw new TagloomError("remote", `${JSON.stringify(iri)} is not an IRI.`);
    if (type === "uri") return namedNode(value);
    return language ? termOf({ text: value, language }) : literal(value, datatype);
  };
  return (results?.bindings ?? []).map((row) =>
    Object.fromEntries(Object.entries(row).map(([name, term]) => [`?${name}`, cellOf(term)])),
  );
}

/** A pattern with just these solutions. VALUES cannot hold a blank node, so BNODE makes each again from its label. */
export function asPattern(rows: Solution[]): Pattern {
  if (rows.length === 0) return { type: "values", values: [] };
  const columns = unique(rows.flatMap(Object.keys));
  if (columns.length === 0) {
    return { type: "union", patterns: rows.map(() => ({ type: "group", patterns: [] })) };
  }
  const blankColumns = columns.filter((column) => rows.some((row) => row[column]?.termType === "BlankNode"));
  const values = rows.map((row) => {
    const cells: Solution = Object.fromEntries(columns.map((column) => [column, row[column]]));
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
  return { type: "group", patterns: [select(where, columns)] };
}

function restoreBlank(name: string): Pattern {
  const expression = operation(
    "coalesce",
    rdf.variable(`${name}__term`),
    operation("BNODE", rdf.variable(`${name}__blank`)),
  );
  return { type: "bind", variable: rdf.variable(name), expression };
}
