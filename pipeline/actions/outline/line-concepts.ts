import { groupBy } from "../../collections.js";
import { conceptDigest, labelDigest, type OutlineLine } from "../../decisions/outline-text.js";
import { TagloomError } from "../../errors.js";
import type { Concepts } from "../../taxonomy/concepts.js";
import { labelKey } from "../../text/label-key.js";
import { atPlaces, type Batch } from "../batch.js";

/** Runs `work` for each line, and puts the line's place before any refusal. */
export function forLines(lines: readonly OutlineLine[], work: (line: OutlineLine) => void): void {
  atPlaces(
    lines,
    lines.map(({ place }) => place),
    work,
  );
}

/** The concept that each line of an outline stands for. */
export class LineConcepts {
  /** A printed line has the IRI that it was printed for, which may have been merged since, or none if that is gone. */
  readonly iris = new Map<OutlineLine, string>();
  readonly #byLabel: Map<string, OutlineLine[]>;

  /** Adds a concept to the batch for each new label. */
  constructor(
    lines: readonly OutlineLine[],
    concepts: Concepts,
    private readonly batch: Batch,
  ) {
    const { base } = batch.draft.graphs;
    const known = [...concepts.all.map(({ iri }) => iri), ...concepts.successors.keys()];
    const byDigest = groupBy(known, (iri) => conceptDigest(iri, base));
    forLines(lines, (line) => {
      const { stamp } = line;
      const all = byDigest.get(stamp?.concept ?? "") ?? [];
      const fitting = all.length > 1 ? all.filter((iri) => labelDigest(concepts.labelOf(iri)) === stamp?.label) : all;
      if (fitting.length === 1) this.iris.set(line, fitting[0]);
      // Whoever adds a line may make up a code for it.
      else if (!line.isAsPrinted) line.stamp = undefined;
    });
    const printed = lines.filter((line) => this.iris.has(line));
    this.#byLabel = groupBy(printed, ({ label }) => labelKey(label));
    forLines(
      lines.filter(({ stamp }) => !stamp),
      (line) => this.iris.set(line, this.named(line.label, !line.drop)),
    );
  }

  /** A label in the outline comes before one in the project, which the outline may be changing. */
  named(label: string, create = false): string {
    const { batch } = this;
    const alike = this.#byLabel.get(labelKey(label)) ?? [];
    const exact = alike.filter((line) => line.label === label);
    const [first, second] = new Set((exact.length ? exact : alike).map((line) => this.iris.get(line)));
    if (second) throw new TagloomError("usage", `"${label}" names several concepts of the outline.`);
    if (first) return first;
    const isKnown = batch.names.find(label) ?? batch.names.find(batch.names.respelt(label)?.iri ?? label);
    if (create && !isKnown) batch.add({ type: "concept", verdict: "accept", concept: label });
    return batch.names.require(label).iri;
  }
}
