import { DomUtils, parseDocument } from "htmlparser2";
import { DataFactory } from "n3";
import { isomorphic } from "rdf-isomorphic";
import { resourcesOf } from "#pipeline/rdf/triple.js";
import { xsd } from "#pipeline/rdf/vocabulary.js";

const { blankNode, literal, namedNode, quad } = DataFactory;
const rs = (name) => `http://www.w3.org/2001/sw/DataAccess/tests/result-set#${name}`;
const NUMBERS = ["integer", "decimal", "float", "double"].map(xsd);

/** Results in XML, as the JSON format has them. */
export function resultsOfXml(text) {
  const all = (name, parent) => DomUtils.getElementsByTagName(name, parent);
  const root = parseDocument(text, { xmlMode: true });
  const [truth] = all("boolean", root);
  if (truth) return { boolean: DomUtils.textContent(truth).trim() === "true" };
  const cell = ({ attribs, children }) => {
    const term = children.find(({ name }) => name);
    return [attribs.name, { ...term.attribs, type: term.name, value: DomUtils.textContent(term) }];
  };
  return { results: { bindings: all("result", root).map((row) => Object.fromEntries(all("binding", row).map(cell))) } };
}

function termOfObject({ object, literal, language, datatype }) {
  if (literal) return { type: "literal", value: object, "xml:lang": language, datatype };
  return { type: object.startsWith("_:") ? "bnode" : "uri", value: object };
}

/** A graph as rows of subject, predicate and object. */
export function resultsOfGraph(triples) {
  const [node, rows] = [
    (object) => termOfObject({ object }),
    new Map(triples.map((one) => [JSON.stringify(one), one])),
  ];
  const bindings = [...rows.values()].map((one) => ({
    s: node(one.subject),
    p: node(one.predicate),
    o: termOfObject(one),
  }));
  return { results: { bindings } };
}

/** Results in the first suite's result-set vocabulary. */
export function resultsOfResultSet(triples) {
  const resources = resourcesOf(triples);
  const linked = (from, name) => from.values(rs(name)).map((node) => resources.get(node));
  const set = resources.get(triples.find(({ object }) => object === rs("ResultSet")).subject);
  if (set.value(rs("boolean"))) return { boolean: set.value(rs("boolean")) === "true" };
  const rows = linked(set, "solution").sort((a, b) => a?.number(rs("index")) - b?.number(rs("index")));
  const cell = (binding) => [binding.value(rs("variable")), termOfObject(binding.all(rs("value"))[0])];
  return { results: { bindings: rows.map((row) => Object.fromEntries(row ? linked(row, "binding").map(cell) : [])) } };
}

/** The standard leaves the spelling of a computed number open, so numbers of one type are compared by value. */
function comparable({ type, value, datatype, "xml:lang": language }) {
  if (type !== "literal") return type === "uri" ? namedNode(value) : blankNode(`term${value}`);
  const isNumber = NUMBERS.includes(datatype) && !Number.isNaN(Number.parseFloat(value));
  return literal(isNumber ? Number(value).toPrecision(12) : value, language || namedNode(datatype ?? xsd("string")));
}

function asQuads(rows, isOrdered) {
  return rows.flatMap((row, index) => [
    quad(blankNode(`row${index}`), namedNode("place"), literal(isOrdered ? index : 0)),
    ...Object.entries(row).map(([name, term]) =>
      quad(blankNode(`row${index}`), namedNode(`?${name}`), comparable(term)),
    ),
  ]);
}

const outline = (row) =>
  Object.entries(row)
    .map(([name, term]) => `${name}=${term.type === "bnode" ? "[]" : comparable(term).id}`)
    .sort()
    .join(" ");

/** Nothing if the two agree up to the names of blank nodes, and otherwise both of them as text. */
export function difference(got, wanted, { isOrdered, isLax }) {
  if (!wanted.results) return got.boolean === wanted.boolean ? undefined : `got ${got.boolean}`;
  const distinct = (rows) => [...new Map(rows.map((row) => [outline(row), row])).values()];
  const both = [got, wanted].map(({ results }) => (isLax ? distinct(results.bindings) : results.bindings));
  const [ours, theirs] = both.map((rows) => (isOrdered ? rows.map(outline) : rows.map(outline).sort()).join("\n"));
  const withBlanks = both.map((rows) =>
    asQuads(
      rows.filter((row) => outline(row).includes("=[]")),
      isOrdered,
    ),
  );
  return ours === theirs && isomorphic(...withBlanks) ? undefined : `got\n${ours}\nwanted\n${theirs}`;
}
