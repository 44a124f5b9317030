import { groupBy } from "../collections.js";
import type { Triple } from "./triple.js";

const valueObject = ({ object, literal, language, datatype }: Triple): object =>
  literal ? { "@language": language || undefined, "@type": datatype, "@value": object } : { "@id": object };

/** JSON-LD in expanded form, which has every literal as a string. A subject may have a node object in each batch. */
export async function* writeJsonLd(batches: AsyncIterable<Triple[]>): AsyncGenerator<string> {
  let before = "[";
  for await (const triples of batches) {
    const nodes = [...groupBy(triples, ({ subject }) => subject)].map(([subject, own]) => {
      const node: Record<string, unknown> = { "@id": subject };
      for (const [predicate, values] of groupBy(own, (triple) => triple.predicate))
        node[predicate] = values.map(valueObject);
      return JSON.stringify(node);
    });
    if (nodes.length === 0) continue;
    yield before + nodes.join(",\n");
    before = ",\n";
  }
  yield before === "[" ? "[]\n" : "]\n";
}
