import { groupBy, remembering } from "../collections.js";
import type { SyntaxWriter, TripleBatch } from "./formats.js";
import type { Triple } from "./triple.js";

/** No IRI or language tag holds a character that JSON escapes. */
function valueObject({ object, literal, language, datatype }: Triple): string {
  if (!literal) return `{"@id":"${object}"}`;
  const mark = language ? `"@language":"${language}",` : datatype ? `"@type":"${datatype}",` : "";
  return `{${mark}"@value":${JSON.stringify(object)}}`;
}

const keyOf = remembering((predicate) => `,${JSON.stringify(predicate)}:[`);

/** JSON-LD in expanded form, which has every literal as a string. A subject may have a node object in each batch. */
export class JsonLdWriter implements SyntaxWriter {
  #separator = "";

  head(): string {
    return "[";
  }

  add({ triples }: TripleBatch): string {
    let text = "";
    for (const [subject, own] of groupBy(triples, (triple) => triple.subject)) {
      const properties = new Map<string, string>();
      for (const triple of own) {
        const before = properties.get(triple.predicate);
        properties.set(triple.predicate, (before ? `${before},` : keyOf(triple.predicate)) + valueObject(triple));
      }
      text += `${this.#separator}{"@id":"${subject}"`;
      for (const property of properties.values()) text += `${property}]`;
      text += "}";
      this.#separator = ",\n";
    }
    return text;
  }

  end(): string {
    return "]\n";
  }
}
