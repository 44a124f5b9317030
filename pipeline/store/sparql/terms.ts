import type { BlankNode, Literal, NamedNode, Variable } from "@rdfjs/types";
import { TagloomError } from "../../errors.js";
import { isIri } from "../../rdf/iris.js";
import { xsd } from "../../rdf/vocabulary.js";
import type { Value } from "./engine.js";

// The query generator reads only these fields, and a term library would take longer to load than most queries run.
export const namedNode = (value: string): NamedNode => ({ termType: "NamedNode", value }) as NamedNode;

export const blankNode = (value: string): BlankNode => ({ termType: "BlankNode", value }) as BlankNode;

export const variable = (value: string): Variable => ({ termType: "Variable", value }) as Variable;

export const literal = (value: string, datatype = xsd("string"), language = ""): Literal =>
  ({ termType: "Literal", value, language, datatype: namedNode(datatype) }) as Literal;

export function termOf(value: Value): NamedNode | Literal {
  if (typeof value === "number") return literal(`${value}`, xsd(Number.isSafeInteger(value) ? "integer" : "double"));
  if (typeof value === "string") return literal(value.toWellFormed());
  if ("iri" in value) {
    if (!isIri(value.iri)) throw new TagloomError("query", `<${value.iri}> is not a valid IRI.`);
    return namedNode(value.iri);
  }
  if (value.language && !/^[a-z]+(-[a-z0-9]+)*$/i.test(value.language)) {
    throw new TagloomError("query", `"${value.language}" is not a language tag.`);
  }
  return literal(value.text.toWellFormed(), undefined, value.language);
}
