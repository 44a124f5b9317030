import type { DataFactory, Literal, NamedNode, Quad, Term } from "@rdfjs/types";
import * as n3 from "n3";
import { TagloomError } from "../errors.js";
import { isIri } from "./iris.js";
import { formatTriple, isBlank, type Triple } from "./triple.js";
import { xsd } from "./vocabulary.js";

/** RDF/JS has language tags in lower case. This literal keeps its tag's own spelling. */
class WrittenLiteral extends n3.Literal {
  constructor(value: string, tag: string) {
    super(`"${value}"@${tag}`);
    Object.defineProperty(this, "language", { value: tag });
  }
}

/** n3's terms, with language tags as they were written: `@en-GB`, not `@en-gb`. */
export const AS_WRITTEN: DataFactory = {
  ...n3.DataFactory,
  literal: (value, mark) =>
    (typeof mark === "string" && /[A-Z]/.test(mark)
      ? new WrittenLiteral(value, mark)
      : n3.DataFactory.literal(value, mark as string)) as Literal,
};

/** The distinct triples of RDF/JS quads. Blank nodes are renumbered under `scope`, so that two files share none. */
export function triplesOf(quads: Iterable<Quad>, scope: string, file: string): Triple[] {
  const blanks = new Map<string, string>();
  const node = (term: Term): string => {
    if (term.termType === "BlankNode") {
      if (!blanks.has(term.value)) blanks.set(term.value, `_:b${scope}n${blanks.size}`);
      return blanks.get(term.value) as string;
    }
    if (term.termType !== "NamedNode") throw new TagloomError("input", `${file}: triple terms are not supported.`);
    if (!isIri(term.value)) throw new TagloomError("input", `${file}: <${term.value}> is not a valid absolute IRI.`);
    return term.value;
  };
  const triples = new Map<string, Triple>();
  for (const { subject, predicate, object } of quads) {
    const triple: Triple = { subject: node(subject), predicate: node(predicate), object: object.value };
    if (object.termType !== "Literal") triple.object = node(object);
    else {
      triple.literal = true;
      if (object.language) triple.language = object.language;
      else if (object.datatype.value !== xsd("string")) triple.datatype = node(object.datatype);
    }
    triples.set(
      formatTriple(triple.language ? { ...triple, language: triple.language.toLowerCase() } : triple),
      triple,
    );
  }
  return [...triples.values()];
}

/** A triple as a quad of the given RDF/JS factory, such as n3's or rdf-ext's. */
export function quadOf(factory: DataFactory, triple: Triple, graph?: NamedNode): Quad {
  const node = (value: string) => (isBlank(value) ? factory.blankNode(value.slice(2)) : factory.namedNode(value));
  const annotation = triple.language ?? (triple.datatype ? factory.namedNode(triple.datatype) : undefined);
  const object = triple.literal ? factory.literal(triple.object, annotation) : node(triple.object);
  return factory.quad(node(triple.subject), factory.namedNode(triple.predicate), object, graph);
}
