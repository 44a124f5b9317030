import { groupBy, unique } from "../collections.js";
import { Claims } from "../decisions/claims.js";
import type { Ruling } from "../decisions/decision.js";
import { type OutlineLine, parentDigest, parseOutline } from "../decisions/outline-text.js";
import { sentenceOf } from "../decisions/sentences.js";
import { TagloomError } from "../errors.js";
import { readConcepts } from "../graphs/concepts.js";
import type { Project } from "../store/project.js";
import type { Concepts } from "../taxonomy/concepts.js";
import { count } from "../text/count.js";
import { type Batch, type DecideOptions, type DecideReport, inBatch } from "./batch.js";
import { placing } from "./edits.js";
import { forLines, LineConcepts } from "./outline/line-concepts.js";
import { reachTree, type WantedTree } from "./outline/wanted-tree.js";

/** The difference between an outline as it was printed and as it is now, laid over the project as it is now. */
class OutlineEdits {
  readonly #known: LineConcepts;
  /** The lines of the concepts that still stand. */
  readonly #lines: OutlineLine[];
  readonly #newer: Claims;
  #outdated: number;

  constructor(
    lines: OutlineLine[],
    private readonly concepts: Concepts,
    private readonly batch: Batch,
  ) {
    const last = batch.replay.decisions.reduce((most, { id }) => Math.max(most, Number(id)), 0);
    this.#known = new LineConcepts(lines, concepts, batch);
    const unseen = lines.reduce((least, { stamp }) => Math.min(least, stamp?.unseen ?? least), Infinity);
    this.#newer = new Claims(batch.replay, ({ id }) => Number(id) >= unseen && Number(id) <= last);
    this.#lines = lines.filter((line) => this.#known.iris.has(line) && !concepts.successors.has(this.#iriOf(line)));
    this.#outdated = lines.length - this.#lines.length;
  }

  async record(): Promise<void> {
    const byConcept = groupBy(this.#lines, (line) => this.#iriOf(line));
    const wanted: WantedTree = new Map(this.concepts.all.map(({ iri }) => [iri, this.batch.shown.parents(iri)]));
    const firstLines = [...byConcept.values()].map(([first]) => first);
    const linesOf = (line: OutlineLine) => byConcept.get(this.#iriOf(line)) ?? [];
    forLines(firstLines, (line) => wanted.set(this.#iriOf(line), this.#parentsOf(linesOf(line))));
    const marked = (isWanted: (line: OutlineLine) => boolean) =>
      firstLines.flatMap((first) => linesOf(first).find(isWanted) ?? []);
    forLines(
      marked(({ drop }) => drop),
      (line) => {
        this.#attempt(line, { type: "concept", verdict: "reject", concept: this.#iriOf(line) });
      },
    );
    forLines(
      marked(({ mergeInto }) => mergeInto !== undefined),
      (line) => this.#merge(line),
    );
    forLines(firstLines, (line) => this.#rename(linesOf(line)));
    await reachTree(wanted, new Map(firstLines.map((line) => [this.#iriOf(line), line.place])), this.batch);
    if (this.#outdated === 0) return;
    const remedy = "The project's tree was kept there. Print the outline again before you edit those.";
    this.batch.warnings.push(`The outline is out of date in ${count(this.#outdated, "line")}. ${remedy}`);
  }

  #iriOf(line: OutlineLine): string {
    return this.#known.iris.get(line) ?? "";
  }

  /** The nearest line above whose concept is still there. */
  #parentOf(line: OutlineLine): string | undefined {
    let above = line.parent;
    while (above && !this.#known.iris.has(above)) above = above.parent;
    return above && this.#iriOf(above);
  }

  #parentsOf(lines: OutlineLine[]): string[] {
    const { batch } = this;
    const { base } = batch.draft.graphs;
    const iri = this.#iriOf(lines[0]);
    const now = batch.shown.parents(iri);
    const printed = lines.map(({ stamp }) => stamp?.parent);
    const present = (now.length ? now : [undefined]).map((parent) => parentDigest(parent, base));
    const isFresh = printed.every((digest) => digest && present.includes(digest));
    const isUnder = ({ stamp, parent }: OutlineLine) =>
      parent?.stamp
        ? parent.stamp.concept.startsWith(stamp?.parent ?? "?")
        : stamp?.parent === parentDigest(parent && this.#iriOf(parent), base);
    if (lines.every(isUnder)) {
      if (!isFresh) this.#outdated++;
      return now;
    }
    // A parent under which the outline did not list it stays.
    const unlisted = isFresh ? now.filter((parent) => !printed.includes(parentDigest(parent, base))) : [];
    const parents = unique([...lines.flatMap((line) => this.#parentOf(line) ?? []), ...unlisted]);
    if (parents.includes(iri)) throw new TagloomError("usage", `"${lines[0].label}" would be under itself.`);
    const isDone = parents.length === now.length && parents.every((parent) => now.includes(parent));
    return isDone || placing(batch, iri, parents).every((ruling) => this.#isFree(lines[0], ruling)) ? parents : now;
  }

  #merge(line: OutlineLine): void {
    const { batch } = this;
    const target = line.mergeInto ? this.#known.named(line.mergeInto) : this.#parentOf(line);
    if (!target) throw new TagloomError("usage", "[merge] needs a line above it, or a label: [merge into LABEL].");
    const [concept, into] = [this.#iriOf(line), batch.names.require(target).iri];
    // What stays keeps its place, unless that was under the other.
    const inPlace = !batch.shown.ancestors(into).has(concept);
    this.#attempt(line, { type: "same", verdict: "accept", concept, into, inPlace });
  }

  #rename(lines: OutlineLine[]): void {
    const [line, ...others] = lines.filter(({ stamp, isAsPrinted }) => stamp && !isAsPrinted);
    if (!line) return;
    const rival = others.find(({ label }) => label !== line.label);
    if (rival)
      throw new TagloomError("usage", `"${line.label}" and "${rival.label}" have one #code. A new concept needs none.`);
    const concept = this.batch.names.find(this.#iriOf(line));
    if (concept?.iri !== this.#iriOf(line) || concept.label === line.label) return;
    this.#attempt(line, { type: "label", verdict: "accept", concept: concept.iri, label: line.label, preferred: true });
  }

  #attempt(line: OutlineLine, ruling: Ruling): void {
    if (this.#isFree(line, ruling)) this.batch.add(ruling, { isAcyclic: true });
  }

  #isFree({ place }: OutlineLine, ruling: Ruling): boolean {
    const newer = this.#newer.overriddenBy(this.batch.resolve(ruling));
    if (newer)
      this.batch.warnings.push(`${place} was passed over, since it would undo a newer decision: ${sentenceOf(newer)}`);
    return !newer;
  }
}

/**
 * Records the edits made to an `outline`, as one batch. What the outline leaves out follows its parent, and an edit that
 * would undo a decision newer than the outline is passed over with a warning. `name` is the text's name in messages.
 */
export async function decideOutline(
  project: Project,
  text: string,
  { name = "The outline", ...options }: DecideOptions & { name?: string } = {},
): Promise<DecideReport> {
  const lines = parseOutline(text, name);
  return inBatch(project, options, async (batch) => {
    await new OutlineEdits(lines, await readConcepts(batch.draft.graphs), batch).record();
  });
}
