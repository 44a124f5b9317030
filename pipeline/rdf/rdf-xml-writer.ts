import { groupBy, obtain } from "../collections.js";
import { TagloomError } from "../errors.js";
import { escapeXml, type SyntaxWriter } from "./formats.js";
import { isBlank, type Triple } from "./triple.js";
import type { Prefixes } from "./turtle-writer.js";
import { PREFIXES, rdf } from "./vocabulary.js";

/** An IRI's longest ending that is an XML name. */
const LOCAL_NAME = /[A-Za-z_\p{L}][\w\p{L}\p{Mn}\p{Nd}.-]*$/u;

/** Names that RDF/XML keeps for its own syntax (RDF 1.1 XML Syntax, 7.2.5). It reads rdf:li as rdf:_1, rdf:_2 and so on. */
const SYNTAX_NAMES = new Set("RDF ID about parseType resource nodeID datatype Description li".split(" ").map(rdf));

const pointer = (attribute: string, node: string): string =>
  isBlank(node) ? `rdf:nodeID="b${node.slice(2)}"` : `rdf:${attribute}="${escapeXml(node)}"`;

/** A property's element name, and the declaration that it needs when its namespace has no prefix. */
function elementOf(predicate: string, prefixOf: Map<string, string>): [name: string, declaration: string] {
  const [local] = LOCAL_NAME.exec(predicate) ?? [];
  if (!local || SYNTAX_NAMES.has(predicate)) {
    throw new TagloomError(
      "usage",
      `RDF/XML cannot write the property <${predicate}>. Use another format, such as ttl.`,
    );
  }
  const namespace = predicate.slice(0, -local.length);
  const prefix = prefixOf.get(namespace);
  return prefix ? [`${prefix}:${local}`, ""] : [local, ` xmlns="${escapeXml(namespace)}"`];
}

export function rdfXmlWriter({ namespaces, own }: Prefixes): SyntaxWriter {
  const declared = Object.entries({ ...namespaces, rdf: PREFIXES.rdf }).filter(([prefix]) =>
    /^(?!xml)[a-z][\w.-]*$/i.test(prefix),
  );
  const prefixOf = new Map(declared.map(([prefix, namespace]) => [namespace, prefix]));
  const elements = new Map<string, [string, string]>();
  function property({ predicate, object, literal, language, datatype }: Triple): string {
    const [name, declaration] = obtain(elements, predicate, () => elementOf(predicate, prefixOf));
    if (!literal) return `    <${name}${declaration} ${pointer("resource", object)}/>\n`;
    const mark = language ? ` xml:lang="${language}"` : datatype ? ` ${pointer("datatype", datatype)}` : "";
    return `    <${name}${declaration}${mark}>${escapeXml(object)}</${name}>\n`;
  }
  const isNeeded = (prefix: string) =>
    prefix === "rdf" ||
    Object.hasOwn(own, prefix) ||
    [...elements.values()].some(([name]) => name.startsWith(`${prefix}:`));
  return {
    head(isLast) {
      const listed = declared.filter(([prefix]) => !isLast || isNeeded(prefix));
      const attributes = listed.map(([prefix, namespace]) => `\n    xmlns:${prefix}="${escapeXml(namespace)}"`);
      return `<?xml version="1.0" encoding="UTF-8"?>\n<rdf:RDF${attributes.join("")}>\n`;
    },
    add({ triples }) {
      let text = "";
      for (const [subject, its] of groupBy(triples, (triple) => triple.subject))
        text += `  <rdf:Description ${pointer("about", subject)}>\n${its.map(property).join("")}  </rdf:Description>\n`;
      return text;
    },
    end: () => "</rdf:RDF>\n",
  };
}
