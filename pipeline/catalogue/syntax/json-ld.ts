import { messageOf, TagloomError } from "../../errors.js";
import type { InputFile } from "../input-file.js";
import { sizeOf, tooDeep } from "../limits.js";
import type { RdfContent } from "../rdf-file.js";
import { isFields, listOf, valueAt } from "../values.js";
import { parseWithOxigraph } from "./oxigraph-quads.js";

const linkProperties = ["url", "sameAs", "documentation", "license", "image", "logo", "mainEntityOfPage"];

/** What schema.org's context comes to: one vocabulary, two aliases, and properties whose values are links. */
const schemaOrgContext = {
  "@vocab": "http://schema.org/",
  schema: "http://schema.org/",
  id: "@id",
  type: "@type",
  dcat: "http://www.w3.org/ns/dcat#",
  dct: "http://purl.org/dc/terms/",
  dcterms: "http://purl.org/dc/terms/",
  foaf: "http://xmlns.com/foaf/0.1/",
  owl: "http://www.w3.org/2002/07/owl#",
  rdf: "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
  rdfs: "http://www.w3.org/2000/01/rdf-schema#",
  skos: "http://www.w3.org/2004/02/skos/core#",
  xsd: "http://www.w3.org/2001/XMLSchema#",
  ...Object.fromEntries(linkProperties.map((property) => [property, { "@type": "@id" }])),
};

export function parseJsonLd(value: unknown, file: InputFile, baseIri: string): RdfContent {
  if (sizeOf(value, Number.POSITIVE_INFINITY) === "nesting") throw tooDeep(file.name);
  const text = JSON.stringify(value, (key, child: unknown) =>
    key === "@context" && child !== null ? listOf(child).map((context) => localContext(context, file)) : child,
  );
  const terms = listOf(valueAt(value, "@context")).filter(isFields).flatMap(Object.entries);
  const prefixes = terms.filter(([term, iri]) => !term.startsWith("@") && typeof iri === "string" && /[/#]$/.test(iri));
  try {
    return { quads: parseWithOxigraph([text], "application/ld+json", baseIri), prefixes: Object.fromEntries(prefixes) };
  } catch (error) {
    throw new TagloomError("input", `${file.name}: not valid JSON-LD: ${messageOf(error)}.`);
  }
}

function localContext(context: unknown, file: InputFile): unknown {
  if (typeof context !== "string") return context;
  if (/^https?:\/\/(?:www\.)?schema\.org(?:\/(?:docs\/jsonldcontext\.json(?:ld)?)?)?$/.test(context))
    return schemaOrgContext;
  throw new TagloomError(
    "input",
    `${file.name}: its JSON-LD context ${context} is remote, and Tagloom fetches nothing. Put the context in the file.`,
  );
}
