import type { ResultTerm, SparqlResults } from "../../http/results.js";
import { escapeXml, type ResultFormat } from "../../rdf/formats.js";
import { formatObject } from "../../rdf/triple.js";
import { xsd } from "../../rdf/vocabulary.js";

const plain = ({ type, value }: ResultTerm): string => (type === "bnode" ? `_:${value}` : value);

const csvCell = (term: ResultTerm): string =>
  plain(term).replace(/^.*[",\r\n].*$/s, (text) => `"${text.replaceAll('"', '""')}"`);

function tsvCell(term: ResultTerm): string {
  const { type, value, datatype, "xml:lang": language } = term;
  if (datatype === xsd("integer") && /^[+-]?\d+$/.test(value)) return value;
  return formatObject({ object: plain(term), literal: type === "literal", language, datatype });
}

function xmlBinding([name, { type, value, ...marks }]: [string, ResultTerm]): string {
  const attributes = Object.entries(marks).map(([key, text]) => ` ${key}="${escapeXml(text)}"`);
  return `<binding name="${name}"><${type}${attributes.join("")}>${escapeXml(value)}</${type}></binding>`;
}

/** Other engines differ in their CSV, TSV and XML, so their results come as JSON and are written here. */
export function writeResults({ head: { vars = [] }, results, boolean }: SparqlResults, format: ResultFormat): string {
  const rows = results?.bindings ?? [];
  if (format === "json")
    return JSON.stringify(results ? { head: { vars }, results: { bindings: rows } } : { head: {}, boolean });
  if (format === "xml") {
    const head = vars.map((name) => `<variable name="${name}"/>`).join("");
    const solutions = rows.map((row) => `<result>${Object.entries(row).map(xmlBinding).join("")}</result>`);
    const body = results ? `<results>${solutions.join("")}</results>` : `<boolean>${boolean}</boolean>`;
    return `<?xml version="1.0"?><sparql xmlns="http://www.w3.org/2005/sparql-results#"><head>${head}</head>${body}</sparql>`;
  }
  if (!results) return `${boolean}`;
  const [mark, cell, gap, end] = format === "csv" ? ["", csvCell, ",", "\r\n"] : ["?", tsvCell, "\t", "\n"];
  const lines = [
    vars.map((name) => mark + name),
    ...rows.map((row) => vars.map((name) => (row[name] ? cell(row[name]) : ""))),
  ];
  return lines.map((line) => line.join(gap) + end).join("");
}
