import { groupBy } from "../../collections.js";
import { statedPairs } from "../stated-pairs.js";
import type { SignalFamily } from "./family.js";
import type { LabelledConcept } from "./tagged-catalogue.js";

/** Lexical patterns, as one family among the others, so that a statement also counts against a pair's rivals. */
export function statementSignals(concepts: LabelledConcept[], texts: Iterable<string>): SignalFamily {
  const { signals, pairs } = statedPairs(concepts, texts);
  const numberOf = new Map(concepts.map(({ iri }, concept) => [iri, concept]));
  const byChild = groupBy(pairs, ({ child }) => numberOf.get(child));
  return {
    signals: signals.map((signal) => ({ ...signal, priorWeight: 1.25 })),
    inspect(child) {
      const stated = new Map(byChild.get(child)?.map(({ parent, values }) => [numberOf.get(parent) as number, values]));
      return { candidates: stated.keys(), measure: (parent) => stated.get(parent) ?? {} };
    },
  };
}
