import { resolve } from "relative-to-absolute-iri";
import { TagloomError } from "../../errors.js";
import { xsd } from "../../rdf/vocabulary.js";

/** The parser's time grows faster than the square of the depth. */
const MAX_BRACKET_DEPTH = 100;

/** An IRI that is in no triple. */
export const NOTHING_IRI = "urn:tagloom:nothing";

const long = (quote: string) =>
  String.raw`${quote}{3}[^${quote}\\]*(?:(?:\\[^]|${quote}(?!${quote}{2}))[^${quote}\\]*)*${quote}{3}`;
const short = (quote: string) => String.raw`${quote}[^${quote}\\\n]*(?:\\.[^${quote}\\\n]*)*${quote}`;
const IRI = String.raw`<[^<>"{}|^\x60\0- ]*>`;
const NUMBER = String.raw`[+-]?(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][+-]?\d+)?`;
const WORD = String.raw`[\p{L}_:?$@](?:\.?[\p{L}\d_:%-]|\\.)*`;

/** Strings, IRIs, comments and words whole, since a bracket or a keyword inside one is none; else a character. */
const TOKEN = new RegExp(
  [long('"'), long("'"), short('"'), short("'"), IRI, "#.*", NUMBER, WORD, String.raw`\\.|\S`].join("|"),
  "gu",
);

/** The parser drops a number's "+" and lowers its "E", which makes it another term. */
function numberAsWritten(token: string): string {
  if (!/^\+[\d.]|^-?[\d.]+E/.test(token)) return token;
  return `"${token}"^^<${xsd(/e/i.test(token) ? "double" : token.includes(".") ? "decimal" : "integer")}>`;
}

const unescaped = (iri: string): string =>
  iri.replace(/\\u([\da-fA-F]{4})|\\U(000[\da-fA-F]{5})/g, (sequence, narrow, wide) => {
    const character = String.fromCodePoint(Number.parseInt(narrow ?? wide, 16));
    return /[<>"{}|^`\\\p{Cc} ]/u.test(character) ? sequence : character;
  });

export const tooDeep = (): TagloomError => new TagloomError("limit", "The query is nested too deeply.");

/**
 * Readies a query's text for sparqljs, on the same lines. Deep nesting is refused, and IRIs are unescaped and resolved
 * by RFC 3986. In a CONSTRUCT template, a subject such as `[ :p ?o ]` gets the property NOTHING_IRI, since the parser
 * crashes on one that has no other.
 */
export function prescan(text: string, baseIri?: string): string {
  let base = baseIri;
  let previous = "";
  let inTemplate = false;
  const open: { bracket: string; beginsStatement: boolean }[] = [];
  return text.replace(TOKEN, (token) => {
    if (token[0] === "#") return token;
    const before = previous;
    previous = token.toUpperCase();
    if (token[0] === "<" && token.length > 1) {
      const iri = unescaped(token.slice(1, -1));
      const absolute = base && !/^[a-z][a-z\d.+-]*:/i.test(iri) ? resolve(iri, base) : iri;
      if (before === "BASE") base = absolute;
      return `<${absolute}>`;
    }
    if (previous === "CONSTRUCT" && open.length === 0) inTemplate = true;
    else if ("{[(".includes(token)) {
      const beginsStatement = inTemplate && open.length === 1 && "{.".includes(before);
      if (open.push({ bracket: token, beginsStatement }) > MAX_BRACKET_DEPTH) throw tooDeep();
    } else if ("}])".includes(token)) {
      if (open.pop()?.beginsStatement) return `${token} <${NOTHING_IRI}> <${NOTHING_IRI}> ;`;
      if (open.length === 0) inTemplate = false;
    }
    // In parentheses "+5" may be an addition.
    return open.at(-1)?.bracket === "(" ? token : numberAsWritten(token);
  });
}
