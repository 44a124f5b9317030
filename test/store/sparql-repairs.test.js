import fc from "fast-check";
import { Parser } from "n3";
import { describe, expect, test } from "vitest";
import { triplesOf } from "../../pipeline/rdf/rdfjs.js";
import { formatTriple } from "../../pipeline/rdf/triple.js";
import { xsd } from "../../pipeline/rdf/vocabulary.js";
import { MemoryGraph } from "../../pipeline/store/sparql/memory-graph.js";
import { rowsOf } from "../../pipeline/store/sparql/query-files.js";
import { parseQuery } from "../../pipeline/store/sparql/syntax.js";

const PROLOGUE = `PREFIX : <x:> PREFIX xsd: <${xsd("")}> `;

/** Runs a query over Turtle, and over named graphs given as Turtle by their names. */
function answer(turtle, sparql, format, named = {}) {
  const lines = (text, end) =>
    triplesOf(new Parser().parse(PROLOGUE + text), "t", "sample").map((triple) => `${formatTriple(triple)} ${end}\n`);
  const graph = new MemoryGraph(lines(turtle, "."));
  for (const [name, text] of Object.entries(named)) graph.load(lines(text, `<x:${name}> .`), "nq");
  try {
    return graph.query(
      parseQuery(PROLOGUE + sparql),
      format,
      Object.keys(named).map((name) => `x:${name}`),
    );
  } finally {
    graph.free();
  }
}

const rows = (turtle, sparql, named) =>
  rowsOf(answer(turtle, sparql, "json", named)).map((row) =>
    Object.keys(row)
      .sort()
      .map((name) => row[name].replace("x:", ""))
      .join(" "),
  );

describe("GRAPH matches its pattern in each graph on its own", () => {
  const named = { one: ":a :p 1, 2 . :b :q :one .", two: ":a :p 3 ." };
  test.each([
    ["SELECT * { GRAPH ?g { SELECT (COUNT(*) AS ?n) { ?s :p [] } } }", ["one 2", "two 1"]],
    ["SELECT * { GRAPH ?g { SELECT (COUNT(*) AS ?n) { ?s :q ?o } } }", ["one 1", "two 0"]],
    ["SELECT * { GRAPH ?g { SELECT ?o { ?s :p ?o } ORDER BY ?o LIMIT 1 } }", ["one 1", "two 3"]],
    ["SELECT ?o { GRAPH ?g { ?s :p ?o MINUS { ?x :p ?y } } }", ["1", "2", "3"]],
    ["SELECT * { GRAPH ?g { FILTER(BOUND(?g)) } }", []],
    ["SELECT * { GRAPH ?g { VALUES ?n { 7 } } }", ["one 7", "two 7"]],
    ["SELECT * { GRAPH :none { SELECT (COUNT(*) AS ?n) { ?s ?p ?o } } }", []],
    ["SELECT * { GRAPH ?g { ?s :q ?g } }", ["one b"]],
  ])("%s", (sparql, expected) => expect(rows("", sparql, named).sort()).toEqual(expected));
});

describe("property paths", () => {
  const NODES = ["a", "b", "c"];
  const { path } = fc.letrec((tie) => ({
    path: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom("p", "q"),
      fc.tuple(fc.constantFrom("|", "/"), tie("path"), tie("path")),
      fc.tuple(fc.constantFrom("^", "*", "+", "?"), tie("path")),
    ),
  }));
  function written(step) {
    if (typeof step === "string") return `:${step}`;
    const [operator, first, second] = step;
    if (second) return `(${written(first)} ${operator} ${written(second)})`;
    return operator === "^" ? `(^${written(first)})` : `(${written(first)}${operator})`;
  }

  /** Section 18.4 of SPARQL 1.1, naively: where the path leads from a node, once for each route that counts. */
  function ends(edges, step, from, isInverse = false) {
    const along = (part, node) => ends(edges, part, node, isInverse);
    if (typeof step === "string") {
      return edges.flatMap(([s, p, o]) => (p === step && (isInverse ? o : s) === from ? [isInverse ? s : o] : []));
    }
    const [operator, first, second] = step;
    if (operator === "^") return ends(edges, first, from, !isInverse);
    if (operator === "|") return [...along(first, from), ...along(second, from)];
    if (operator === "/")
      return along(isInverse ? second : first, from).flatMap((node) => along(isInverse ? first : second, node));
    const reached = new Set(along(first, from));
    if (operator !== "?") for (const node of reached) for (const next of along(first, node)) reached.add(next);
    return [...(operator === "+" ? reached : reached.add(from))];
  }

  test("give each row as often as the standard's definition does", () => {
    const node = fc.constantFrom(...NODES);
    const graph = fc.uniqueArray(fc.tuple(node, fc.constantFrom("p", "q"), node), { minLength: 4, selector: String });
    const property = fc.property(graph, path, (edges, step) => {
      const turtle = `:a :r :b, :c . ${edges.map(([s, p, o]) => `:${s} :${p} :${o} .`).join(" ")}`;
      const expected = ends(edges, step, "a").sort();
      expect(rows(turtle, `SELECT * { :a ${written(step)} ?end }`).sort()).toEqual(expected);
      expect(rows(turtle, `SELECT (COUNT(*) AS ?n) { :a ${written(step)} [] }`)).toEqual([`${expected.length}`]);
    });
    fc.assert(property, { seed: 3, numRuns: 150 });
  });

  test.each([
    [":none :p? []", 1],
    ["[] :p* :none", 1],
    ["?x :p* 'absent'", 1],
    [":none :p* :other", 0],
    [":none (:p?|:q?) ?x", 2],
    ["_:m :p|:q ?x FILTER(true) _:m :p ?y", 2],
  ])("{ %s } has %i solutions", (pattern, count) => {
    expect(rows(":a :p :b ; :q :b .", `SELECT (COUNT(*) AS ?n) { ${pattern} }`)).toEqual([`${count}`]);
  });
});

describe("a literal is the term that was written, and has its value", () => {
  const data = `:a :n 007 . :b :n 7 . :c :n 10 . :d :n "+8"^^xsd:short . :e :n 1.10 . :f :m +5, 1.0E0 .
    :a :at "2021-05-04T10:15:30.000Z"^^xsd:dateTime . :b :at "2020-01-01T00:00:00Z"^^xsd:dateTime .`;
  test.each([
    ["SELECT ?n { ?s :n ?n FILTER(?s != :b) } ORDER BY ?n", ["1.10", "007", "+8", "10"]],
    ["SELECT ?s { ?s :n ?n FILTER(STR(?n) = '007') }", ["a"]],
    ["SELECT ?s { ?s :n ?n FILTER(?n = 7) } ORDER BY ?s", ["a", "b"]],
    ["SELECT ?s { ?s :n 007 }", ["a"]],
    ["SELECT ?s { ?s :m +5, 1.0E0 }", ["f"]],
    ["SELECT ?s { ?s :n ?n FILTER(DATATYPE(?n) = xsd:short) }", ["d"]],
    ["SELECT (SUM(?n) AS ?sum) { ?s :n ?n }", ["33.1"]],
    ["SELECT (COUNT(DISTINCT ?n) AS ?count) { ?s :n ?n }", ["5"]],
    ["SELECT ?s { { SELECT (MAX(?at) AS ?last) { [] :at ?at } } ?s :at ?last }", ["a"]],
    ["SELECT (MIN(?n) AS ?least) (MAX(?n) AS ?most) { ?s :n ?n }", ["1.10 10"]],
    ["SELECT (MAX(?s) AS ?last) { ?s :n ?n }", ["e"]],
  ])("%s", (sparql, expected) => expect(rows(data, sparql)).toEqual(expected));

  test("in CONSTRUCT too", () => {
    expect(answer(data, "CONSTRUCT WHERE { :d :n ?n }", "nt")).toBe(`<x:d> <x:n> "+8"^^<${xsd("short")}> .\n`);
  });
});

test.each([
  ["BASE <http://e.org/a/b/q> SELECT * { VALUES ?x { <../c> <//f.org> } }", ["http://e.org/a/c", "http://f.org"]],
  [String.raw`SELECT * { VALUES ?x { <x:\u0061> '<../\t{' } }`, ["a", "<../\t{"]],
  ["SELECT ?n { :a :p ?o OPTIONAL { { :a :n ?n FILTER(?o = :b) } } }", [""]],
  ["SELECT ?n { :a :p ?o OPTIONAL { :a :n ?n FILTER(?o = :b) } }", ["1"]],
  ["SELECT (LANG(GROUP_CONCAT(?x)) = '' AS ?plain) { VALUES ?x { 'a'@en } }", ["true"]],
  ["SELECT (COUNT(DISTINCT ?b) AS ?n) { VALUES ?x { 1 2 } BIND(BNODE('a label') AS ?b) }", ["2"]],
  [
    `SELECT ?x { BIND(${"SUBSTR(REPLACE(".repeat(20)}'${"a".repeat(21)}'${", 'a', 'b'), 2)".repeat(20)} AS ?x) }`,
    ["b"],
  ],
  ["SELECT ?x { BIND(2 +5 AS ?x) }", ["7"]],
  ["SELECT ?o { :a :p ?o } VALUES ?o {}", []],
  ["SELECT * { { :a :p ?o } UNION { :a :n ?n FILTER(false) } } LIMIT 5", ["b"]],
])("%s", (sparql, expected) => expect(rows(":a :p :b ; :n 1 .", sparql)).toEqual(expected));

test.each([
  ["CONSTRUCT { [ :label ?n ] } WHERE { :a :n ?n }", 1],
  ["CONSTRUCT { [ :label ?n ] :p :b . ( ?n ) . [] :q [ :r ?n ] } WHERE { :a :n ?n }", 6],
  ["CONSTRUCT WHERE { [ :n ?n ] }", 1],
])("%s gives %i triples", (sparql, count) => {
  expect(answer(":a :n 1 .", sparql, "nt").trim().split("\n")).toHaveLength(count);
});

test.each([
  [`ASK ${"{".repeat(12_000)}${"}".repeat(12_000)}`, "nested too deeply"],
  [`ASK { ?s ?p ${"[ ?p ".repeat(12_000)}`, "nested too deeply"],
  [`ASK { {} ${"UNION {}".repeat(3000)} }`, "more than 500 patterns"],
  ["SELECT (BNODE('a') AS ?x) (BNODE('a') AS ?y) {}", "only once in a query"],
  [`ASK { ${"GRAPH ?g { OPTIONAL { ".repeat(20)} ?s ?p ?o ${"} }".repeat(20)} }`, "FROM NAMED"],
])("refused: %#", (sparql, message) => {
  expect(() => rows("", sparql, { one: ":a :p 1 .", two: ":a :p 2 ." })).toThrow(message);
});
