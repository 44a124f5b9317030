import type { Pattern, ValuePatternRow } from "sparqljs";
import { unique } from "../../collections.js";
import { TagloomError } from "../../errors.js";
import type { ResultTerm, SparqlResults } from "../../http/results.js";
import { isIri } from "../../rdf/iris.js";
import { NO_SOLUTIONS, select } from "../sparql/patterns.js";
import { operation } from "../sparql/syntax.js";
import { blankNode, literal, namedNode, termOf, variable } from "../sparql/terms.js";

/** A solution, keyed by "?name" as in a VALUES block. */
export type Solution = ValuePatternRow;

/** Blank node labels mean nothing beyond one answer, so `blankScope` keeps those of two answers apart. */
export function solutionsOf({ results }: SparqlResults, blankScope = ""): Solution[] {
  const cellOf = ({ type, value, datatype, "xml:lang": language }: ResultTerm): Solution[string] => {
    if (type === "bnode") return blankNode(blankScope + value);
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
  if (rows.length === 0) return NO_SOLUTIONS;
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
  const expression = operation("coalesce", variable(`${name}__term`), {
    ...operation("BNODE", variable(`${name}__blank`)),
    byLabel: true,
  });
  return { type: "bind", variable: variable(name), expression };
}
