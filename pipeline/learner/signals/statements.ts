import { groupBy } from "../../collections.js";
import { statedPairs } from "../stated-pairs.js";
import type { SignalFamily } from "./family.js";
import type { TaggedCatalogue } from "./tagged-catalogue.js";

/** Lexical patterns, as one family among the others, so that a statement also counts against a pair's rivals. */
export function statementSignals(catalogue: TaggedCatalogue, texts: Iterable<string>): SignalFamily {
  const { signals, pairs } = statedPairs(catalogue.concepts, texts);
  const [signal] = signals;
  const numberOf = new Map(catalogue.concepts.map(({ iri }, concept) => [iri, concept]));
  const byChild = groupBy(pairs, ({ child }) => numberOf.get(child));
  return {
    signals: [{ ...signal, priorWeight: 1.25 }],
    inspect(child) {
      const own = byChild.get(child) ?? [];
      const stated = new Map(own.map(({ parent, values }) => [numberOf.get(parent) as number, values[signal.name]]));
      return {
        candidates: stated.keys(),
        // Where no API can tell, one statement is enough.
        measure: (parent) => ({
          [signal.name]: Math.min(3, (stated.get(parent) ?? 0) * (1 + 2 * catalogue.scarcity(child, parent))),
        }),
      };
    },
  };
}
