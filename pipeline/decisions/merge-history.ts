import type { Concepts } from "../taxonomy/concepts.js";
import { compareDecisions, type Decision } from "./decision.js";

type Merge = Extract<Decision, { type: "same" }>;

/** The merges that stand. What was taken from a concept before a merge must not be taken from the one that it joined. */
export class MergeHistory {
  readonly #mergeOf = new Map<string, Merge>();
  readonly #parties = new Set<string>();

  constructor(
    decisions: readonly Decision[],
    private readonly concepts: Concepts,
  ) {
    for (const merge of decisions) {
      if (merge.type !== "same" || merge.verdict !== "accept") continue;
      const { concept, into } = merge;
      const survivor = concepts.get(concept.iri);
      if (!survivor || survivor.iri === concept.iri || survivor !== concepts.get(into.iri)) continue;
      this.#mergeOf.set(concept.iri, merge);
      this.#parties.add(concept.iri).add(into.iri);
    }
  }

  /** Whether two IRIs that lead to one concept now were still two concepts when the decision was made. */
  wereApart(first: string, second: string, moment: Decision): boolean {
    return (
      this.#parties.has(first) && this.#parties.has(second) && this.#at(first, moment) !== this.#at(second, moment)
    );
  }

  wasMergedAfter(iri: string, moment: Decision): boolean {
    return this.#mergeOf.has(this.#at(iri, moment));
  }

  #at(iri: string, moment: Decision): string {
    let previous: Merge | undefined;
    for (let merge = this.#mergeOf.get(iri); merge; merge = this.#mergeOf.get(iri)) {
      if (compareDecisions(merge, moment) > 0) return iri;
      if (previous && compareDecisions(merge, previous) < 0) break;
      [iri, previous] = [merge.into.iri, merge];
    }
    return this.concepts.get(iri)?.iri ?? iri;
  }
}
