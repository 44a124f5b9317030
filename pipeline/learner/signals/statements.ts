import { groupBy } from "../../collections.js";
import { statedPairs } from "../stated-pairs.js";
import type { SignalFamily } from "./family.js";
import type { TaggedCatalogue } from "./tagged-catalogue.js";

/** Lexical patterns, as one family among the others, so that a statement also counts against a pair's rivals. */
export function statementSignals(catalogue: TaggedCatalogue, texts: Iterable<string>): SignalFamily {
  const {
    signals: [signal],
    pairs,
  } = statedPairs(catalogue.concepts, texts);
  const numberOf = new Map(catalogue.concepts.map(({ iri }, concept) => [iri, concept]));
  const byChild = groupBy(pairs, ({ child }) => numberOf.get(child));
  return {
    meanings: { "stated-in-text": signal.meaning, "stated-alone": "the texts say so, and no API can tell otherwise" },
    inspect(child) {
      const own = byChild.get(child) ?? [];
      const stated = new Map(own.map(({ parent, values }) => [numberOf.get(parent) as number, values[signal.name]]));
      return {
        candidates: stated.keys(),
        measure: (parent) => ({
          "stated-in-text": stated.get(parent) ?? 0,
          "stated-alone": catalogue.scarcity(child, parent) === 1 ? Math.min(1, stated.get(parent) ?? 0) : 0,
        }),
      };
    },
  };
}
