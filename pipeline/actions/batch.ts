import { userInfo } from "node:os";
import { conceptsOf, type Decision, type LoggedRuling, type Ruling } from "../decisions/decision.js";
import { checkCycles, checkRuling, rejectionWarnings, warningsOf } from "../decisions/decision-rules.js";
import { type EditedConcept, isListed, labelOf } from "../decisions/edited-concept.js";
import type { Replay } from "../decisions/replay.js";
import { RULING } from "../decisions/schema.js";
import { TagloomError } from "../errors.js";
import { assembleTree } from "../graphs/assembled-tree.js";
import { appendDecisions, nextSequence } from "../graphs/decisions.js";
import { newReplay, shareReplay } from "../graphs/replay.js";
import type { TreeEdge } from "../graphs/tree.js";
import { checked } from "../ranges.js";
import { refreshView } from "../stages/runner/runner.js";
import { type Draft, DraftInMemory } from "../store/draft.js";
import type { Project } from "../store/project.js";
import { Hierarchy } from "../taxonomy/hierarchy.js";
import { DecisionNames } from "./decision-names.js";
import { type DecisionRow, rowOf } from "./decisions.js";

export interface DecideOptions {
  /** The default is $TAGLOOM_REVIEWER, or else the login name. */
  reviewer?: string;
  /** The name of the agent that decides. It cannot override a person, and its decisions do not count as reviewed. */
  agent?: string;
  /** False refuses to make a concept of an unknown label, unless the ruling is to add one. */
  create?: boolean;
  /** Reports what would be recorded, and changes nothing. */
  dryRun?: boolean;
  /** Where each ruling came from, such as a file and a line, for errors. */
  places?: string[];
}

export interface DecideReport {
  recorded: DecisionRow[];
  /** What `undo` takes to undo these decisions and no others. */
  batch?: string;
  /** The labels of the concepts that these decisions made. */
  created: string[];
  warnings: string[];
}

/** Looking for a near name takes a pass over all labels. */
const NEW_NAMES_CHECKED = 10;

function loginName(): string | undefined {
  try {
    return userInfo().username;
  } catch {
    // A container's user may have no name.
    return undefined;
  }
}

/** Runs `work` for each item, and puts the item's place before any refusal. */
export function atPlaces<Item, Result>(
  items: readonly Item[],
  places: string[] | undefined,
  work: (item: Item) => Result,
): Result[] {
  return items.map((item, index) => {
    try {
      return work(item);
    } catch (error) {
      if (!(error instanceof TagloomError) || !places?.[index]) throw error;
      throw new TagloomError(error.kind, `${places[index]}: ${error.message} Nothing was recorded.`);
    }
  });
}

async function treeOf({ graphs }: Draft, replay: Replay): Promise<Hierarchy<TreeEdge>> {
  const { untouched, edges, grouped } = await assembleTree(graphs, replay);
  const tree = new Hierarchy<TreeEdge>([...untouched, ...edges]);
  for (const [child, parent] of grouped) tree.add({ child, parent, kind: "grouped", origin: "machine" });
  return tree;
}

/** The decisions of one command. Each is judged against, and applied to, what the ones before it left. */
export class Batch {
  readonly warnings: string[] = [];
  readonly #decisions: Decision[] = [];
  readonly #checked: LoggedRuling[] = [];
  readonly #stamp: Pick<LoggedRuling, "time" | "reviewer" | "agent">;
  /** Concepts are only ever added after the others, so these two tell which are new. */
  readonly #known: number;
  readonly #unlisted: Set<EditedConcept>;
  #saved = 0;
  #newNames = 0;

  private constructor(
    readonly draft: Draft,
    readonly replay: Replay,
    readonly names: DecisionNames,
    /** The tree that the user saw, as of the last `save`. */
    public shown: Hierarchy<TreeEdge>,
    private readonly first: number,
    readonly options: DecideOptions,
  ) {
    const latest = Date.parse(replay.decisions.at(-1)?.time ?? "") || 0;
    this.#stamp = {
      // A clock that runs behind must not put a new decision before an older one.
      time: new Date(Math.max(Date.now(), latest)).toISOString(),
      reviewer: options.agent ?? options.reviewer ?? process.env.TAGLOOM_REVIEWER ?? loginName(),
      ...(options.agent !== undefined && { agent: true }),
    };
    this.#known = replay.editor.concepts.size;
    this.#unlisted = new Set([...replay.editor.concepts.values()].filter((concept) => !this.#isListed(concept)));
  }

  static async open(draft: Draft, options: DecideOptions = {}): Promise<Batch> {
    await refreshView(draft);
    const { graphs } = draft;
    const replay = await newReplay(graphs);
    const names = await DecisionNames.read(graphs, replay);
    return new Batch(draft, replay, names, await treeOf(draft, replay), await nextSequence(graphs), options);
  }

  /** The ruling as it would be logged. */
  resolve(ruling: Ruling): LoggedRuling {
    const logged = { ...this.names.resolve(checked(RULING, ruling)), ...this.#stamp };
    if (logged.verdict === "reject") return logged;
    if (logged.type === "is-a" && this.shown.edge(logged.child.iri, logged.parent.iri)?.kind === "grouped") {
      logged.kind ??= "broader";
    }
    if (logged.type === "same" && this.#headsBranch(logged.into.iri)) logged.inPlace ??= true;
    return logged;
  }

  /** Whoever passes `isAcyclic` has seen to it that the whole batch leaves no cycle, though a step may close one. */
  add(ruling: Ruling, { isAcyclic = false, create = this.options.create } = {}): void {
    const logged = this.resolve(ruling);
    if (logged.verdict === "accept" && logged.type !== "concept") this.#noteNewNames(logged, create);
    checkRuling(logged, this.replay, this.draft.graphs.settings.closedVocabulary);
    if (!isAcyclic) checkCycles(logged, this.replay);
    const decision = { ...logged, id: `${this.first + this.#decisions.length}`, batch: `${this.first}` };
    this.#decisions.push(decision);
    this.replay.apply(decision);
    if (isAcyclic) return;
    this.#checked.push(logged);
    this.warnings.push(...warningsOf(logged, this.replay, this.shown));
  }

  /** Writes the decisions so far, and reads the tree that they leave. */
  async save(): Promise<void> {
    await this.#write();
    this.shown = await treeOf(this.draft, this.replay);
  }

  async close(): Promise<DecideReport> {
    await this.#write(shareReplay);
    const created = [...this.#unlisted, ...[...this.replay.editor.concepts.values()].slice(this.#known)].filter(
      (concept) => this.#isListed(concept) && !this.names.isGrown(concept.iri),
    );
    const warnings = [...this.warnings, ...rejectionWarnings(this.#checked, this.replay)];
    return {
      recorded: this.#decisions.map(rowOf),
      batch: this.#decisions[0]?.batch,
      created: created.map(labelOf),
      warnings,
    };
  }

  async #write(beforeStages?: typeof shareReplay): Promise<void> {
    if (this.#saved === this.#decisions.length) return;
    await appendDecisions(this.draft, this.#decisions.slice(this.#saved));
    this.#saved = this.#decisions.length;
    await beforeStages?.(this.draft.graphs, this.replay);
    await refreshView(this.draft);
  }

  #isListed(concept: EditedConcept): boolean {
    return isListed(concept, this.draft.manifest.settings.closedVocabulary);
  }

  /** What is merged into the head of a branch must not pull the branch under its own parent. */
  #headsBranch(iri: string): boolean {
    const trees = [this.shown, this.replay.ledger.hierarchy];
    return trees.every((tree) => !tree.edgesAbove(iri).length) && trees.some((tree) => tree.edgesBelow(iri).length);
  }

  #noteNewNames(ruling: LoggedRuling, create = true): void {
    for (const { iri, label } of conceptsOf(ruling)) {
      if (this.replay.editor.current(iri) || this.names.isGrown(iri)) continue;
      if (!create) throw this.names.unknown(label);
      const near = ++this.#newNames <= NEW_NAMES_CHECKED && this.names.nearest(label);
      if (near) this.warnings.push(`"${label}" is a new concept. If you meant "${near}", undo this.`);
    }
  }
}

/** Records all that `work` adds to a batch, or nothing. It is on disk, and queries show it, when this returns. */
export async function inBatch(
  project: Project,
  options: DecideOptions,
  work: (batch: Batch) => unknown,
): Promise<DecideReport> {
  const change = async (draft: Draft) => {
    const batch = await Batch.open(draft, options);
    await work(batch);
    return batch.close();
  };
  if (!options.dryRun) return project.change(change);
  return { ...(await change(new DraftInMemory(await project.read()))), batch: undefined };
}
