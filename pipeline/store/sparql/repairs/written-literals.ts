import type { Literal, Term } from "@rdfjs/types";
import type { Query, SelectQuery, VariableExpression } from "sparqljs";
import { PREFIXES } from "../../../rdf/vocabulary.js";
import { boundQuery } from "../query-files.js";
import { isExistsTest, mapTerms, operation, rewrite, type SyntaxNode } from "../syntax.js";
import { literal } from "../terms.js";

// Oxigraph keeps numbers and dates by value, so 007 and 7 become one term, and xsd:int becomes xsd:integer. A literal
// that it would respell is stored under a marked datatype instead, which expressions see through and answers lose.
const MARKED = `urn:tagloom:as-written:${PREFIXES.xsd}`;

const KEPT_BY_VALUE =
  /Int|[lL]ong$|[sS]hort|[bB]yte|[dD]uration|^(?:int|decimal|double|float|boolean|date|time|g[A-Z])/;
const DAY = String.raw`\d{4}-\d\d-\d\d`;
const ZONE = String.raw`(?:Z|[+-](?!00:00)\d\d:\d\d)?`;
const FRACTION = /^(?!-0$)-?(?:0|[1-9]\d{0,5})(?:\.\d{0,8}[1-9])?$/;
const CANONICAL: Record<string, RegExp> = {
  integer: /^(?:0|-?[1-9]\d*)$/,
  decimal: FRACTION,
  double: FRACTION,
  boolean: /^(?:true|false)$/,
  date: new RegExp(`^${DAY}${ZONE}$`),
  dateTime: new RegExp(String.raw`^${DAY}T(?!24)\d\d:\d\d:\d\d(?:\.\d*[1-9])?${ZONE}$`),
};

const isRespelled = (text: string, type: string): boolean =>
  !CANONICAL[type]?.test(text) && KEPT_BY_VALUE.test(type) && /^[\w+:.-]+$/.test(text);

const TYPED = /"([\w+:.-]+)"\^\^<http:\/\/www\.w3\.org\/2001\/XMLSchema#(\w+)>/g;

/** N-Triples or N-Quads with the marks. */
export const marked = (lines: string): string =>
  lines.replace(TYPED, (whole, text, type) => (isRespelled(text, type) ? `"${text}"^^<${MARKED}${type}>` : whole));

/** An answer, in any format, without them. */
export const unmarked = (answer: string): string => answer.replaceAll(MARKED, PREFIXES.xsd);

export function markedTerm(term: Term): Term {
  const [, type] = (term as Literal).datatype?.value.split(PREFIXES.xsd) ?? [];
  return type && isRespelled(term.value, type) && !(term as Literal).datatype.value.startsWith(MARKED)
    ? literal(term.value, MARKED + type)
    : term;
}

/** The expression that queries/as-written/NAME.rq selects, with expressions for its variables. */
function formula(name: string, parts: Record<string, unknown>): unknown {
  const [{ expression }] = (boundQuery(`as-written/${name}`) as SelectQuery).variables as VariableExpression[];
  return mapTerms(expression, (term) => (term.termType === "Variable" ? parts[term.value] : term));
}

/** These look at a term itself. Any other operator wants its value. */
const ON_TERMS = new Set(["str", "bound", "sameterm", "lang", "isiri", "isuri", "isblank", "isliteral"]);

type Conversion = (expression: SyntaxNode) => unknown;

function conversions(holdsMarks: boolean, mark: (term: Term) => Term): [asTerm: Conversion, asValue: Conversion] {
  function convert(node: SyntaxNode, same: Conversion): unknown {
    if (Array.isArray(node)) return node.map(asValue);
    const [operator, args] = [`${node.operator ?? node.aggregation}`.toLowerCase(), node.args as SyntaxNode[]];
    if (node.type === "aggregate") return aggregate(node, operator, node.expression as SyntaxNode, same);
    if (isExistsTest(node)) return node;
    if (operator === "datatype" && holdsMarks) return formula("datatype", { term: asTerm(args[0]) });
    if (operator === "if") return { ...node, args: [asValue(args[0]), same(args[1]), same(args[2])] };
    return {
      ...node,
      args: args.map(
        operator === "coalesce" ? same : ON_TERMS.has(operator) || operator === "datatype" ? asTerm : asValue,
      ),
    };
  }

  function aggregate(node: SyntaxNode, name: string, argument: SyntaxNode, same: Conversion): unknown {
    const of = (expression: unknown) => ({ ...node, expression });
    if (name === "count") return of(asTerm(argument));
    if (name === "sample") return of(same(argument));
    const value = of(asValue(argument));
    if (!holdsMarks || same === asValue || (name !== "min" && name !== "max")) return value;
    // The winner must be the stored term again, or it would not join with the triple that it came from.
    const entry = formula("entry", { term: asTerm(argument), value: asValue(argument) });
    const entries = { type: "aggregate", aggregation: "group_concat", expression: entry };
    const key = operation("concat", literal(" "), operation("str", value), literal("|"));
    return formula("spelling", {
      value,
      rest: operation("coalesce", operation("strafter", entries, key), literal("")),
    });
  }

  const asTerm: Conversion = (node) => (node.termType ? mark(node as unknown as Term) : convert(node, asTerm));
  const asValue: Conversion = (node) => {
    if (node.termType === "Variable" && holdsMarks) return formula("value", { term: node });
    return node.termType ? node : convert(node, asValue);
  };
  return [asTerm, asValue];
}

/** The query for a store with marks. Where neither the store nor the query has any, it is as it was. */
export function seeingThroughMarks(query: Query, storeHasMarks: boolean): Query {
  let hasMarks = storeHasMarks;
  function mark(term: Term): Term {
    const stored = markedTerm(term);
    hasMarks ||= stored !== term;
    return stored;
  }
  function converted(): Query {
    const [asTerm, asValue] = conversions(hasMarks, mark);
    return rewrite(query, (node) => {
      const copy = { ...node };
      const each = (key: string, conversion: Conversion) =>
        (node[key] as SyntaxNode[]).map((item) =>
          item.expression ? { ...item, expression: conversion(item.expression as SyntaxNode) } : item,
        );
      for (const key of ["triples", "template", "values"]) if (node[key]) copy[key] = mapTerms(node[key], mark);
      for (const key of ["variables", "group"]) if (node[key]) copy[key] = each(key, asTerm);
      if (node.order) copy.order = each("order", asValue);
      if (node.having) copy.having = (node.having as SyntaxNode[]).map(asValue);
      if (node.type === "filter") copy.expression = asValue(node.expression as SyntaxNode);
      if (node.type === "bind") copy.expression = asTerm(node.expression as SyntaxNode);
      return copy;
    });
  }
  const first = converted();
  return hasMarks === storeHasMarks ? first : converted();
}
