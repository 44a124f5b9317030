import { createInterface, emitKeypressEvents, type Key } from "node:readline";
import { type DecideReport, decide, undo } from "../actions/decide.js";
import { type Proposal, type ProposalOptions, proposals } from "../actions/proposals.js";
import { placeElsewhere, reviewProgress } from "../actions/review.js";
import type { Ruling } from "../decisions/decision.js";
import { TagloomError } from "../errors.js";
import { readConcepts } from "../graphs/concepts.js";
import type { Project } from "../store/project.js";
import { describeDecisions } from "./decision-output.js";
import { count, printable } from "./output.js";
import { describeProgress, describeProposal } from "./proposal-output.js";

export interface Terminal {
  input: NodeJS.ReadableStream & { setRawMode?(raw: boolean): void };
  output: NodeJS.WritableStream;
}

/** What one key did: it recorded decisions, or passed over a proposal. */
type Step = { decisions: string[] } | { skipped: string };

const OTHER_KEYS = "[s] skip  [u] undo  [q] quit";

function keysFor({ type, standing, alternatives: { length } }: Proposal): string {
  if (type === "concept") return "[y] yes  [n] no  [p] under a parent";
  if (type === "link" || type === "tag" || standing === "merge") return "[y] yes  [n] no";
  const next = length > 0 ? `  ${Array.from({ length }, (_, at) => `[${at + 1}]`).join("")} that parent` : "";
  return `[y] yes  [c] subclass  [i] instance  [=] same thing  [n] no  [p] other parent${next}`;
}

/** What a key says about a proposal. */
function rulingFor(key: string, { ruling, childIri, parentIri: parent = "", ...pair }: Proposal): Ruling {
  if (key === "y") return ruling;
  if (key === "n") return { ...ruling, verdict: "reject" };
  const [child, { passage }] = [childIri ?? pair.child, ruling];
  if (key === "=") return { type: "same", verdict: "accept", concept: child, into: parent, passage };
  return { type: "is-a", verdict: "accept", child, parent, kind: key === "c" ? "kind-of" : "instance-of", passage };
}

/** The review loop. Each key is one committed change, so nothing is lost however the session ends. */
export class Review {
  private readonly steps: Step[] = [];
  private ended = false;
  /** The proposal that was just rejected, whose next best parents are offered before anything else. */
  private unplaced?: Proposal;
  /** Set only while a proposal is on screen: keys typed ahead must not decide what nobody has seen. */
  private onKey?: (key: string) => void;

  constructor(
    private readonly project: Project,
    private readonly terminal: Terminal,
    private readonly options: ProposalOptions & { reviewer?: string },
  ) {}

  async run(): Promise<void> {
    const { input } = this.terminal;
    let proposal = await this.next();
    const end = (): void => {
      this.ended = true;
      this.onKey?.("q");
    };
    const listen = (text: string | undefined, { ctrl, name }: Key): void => {
      if (ctrl && (name === "c" || name === "d")) end();
      else if (text) this.onKey?.(text.toLowerCase());
    };
    emitKeypressEvents(input);
    input.on("keypress", listen).on("end", end);
    try {
      while (!this.ended && (proposal || this.steps.length)) {
        await this.ask(proposal).catch((error) => {
          if (!(error instanceof TagloomError)) throw error;
          this.say(error.message);
        });
        if (!this.ended) proposal = await this.next();
      }
    } finally {
      input.off("keypress", listen).off("end", end).pause();
      input.setRawMode?.(false);
    }
    const saved = this.steps.flatMap((step) => ("decisions" in step ? step.decisions : [])).length;
    if (this.ended) this.say(`${count(saved, "decision")} saved.${saved ? " `tagloom run` retrains on them." : ""}`);
    else this.say("There is nothing to review. `--threshold 0` shows weaker proposals, if there are any.");
  }

  private async next(): Promise<Proposal | undefined> {
    const skip = this.steps.flatMap((step) => ("skipped" in step ? step.skipped : []));
    return (await proposals(this.project, { ...this.options, skip }))[0];
  }

  private async ask(proposal: Proposal | undefined): Promise<void> {
    if (this.unplaced) return this.offerNextBest(this.unplaced);
    const keys = proposal ? `${keysFor(proposal)}\n${OTHER_KEYS}` : "[u] undo  [q] quit";
    const progress = describeProgress(await reviewProgress(this.project));
    const pressed = this.keyAmong(keys);
    this.say(
      "",
      ...progress,
      ...(proposal ? describeProposal(proposal, 3) : ["Nothing is left above the threshold."]),
      keys,
    );
    const key = await pressed;
    if (key === "q") this.ended = true;
    else if (key === "u") await this.takeBack();
    else if (proposal) await this.answer(proposal, key);
  }

  private async offerNextBest({ child, alternatives }: Proposal): Promise<void> {
    this.unplaced = undefined;
    const keys = `${alternatives.map(({ parent }, at) => `[${at + 1}] ${parent}`).join("  ")}\n[s] skip  [u] undo  [q] quit`;
    const pressed = this.keyAmong(keys);
    this.say(`Does ${child} belong under one of these?`, keys);
    const key = await pressed;
    const next = alternatives[Number(key) - 1];
    if (key === "q") this.ended = true;
    else if (key === "u") await this.takeBack();
    else if (next) this.note(await decide(this.project, [next.ruling], this.options));
  }

  private async answer(proposal: Proposal, key: string): Promise<void> {
    const { project, options } = this;
    const next = proposal.alternatives[Number(key) - 1];
    if (key === "s") this.steps.push({ skipped: proposal.id });
    else if (key === "p") await this.nameParent(proposal);
    else if (next) this.note(await placeElsewhere(project, proposal.ruling, next.parentIri, options));
    else this.note(await decide(project, [rulingFor(key, proposal)], options));
    this.unplaced = key === "n" && proposal.alternatives.length > 0 ? proposal : undefined;
  }

  private keyAmong(legend: string): Promise<string> {
    this.terminal.input.setRawMode?.(true);
    this.terminal.input.resume();
    return new Promise((resolve) => {
      this.onKey = (key) => {
        if (!legend.includes(`[${key}]`)) return;
        this.onKey = undefined;
        resolve(key);
      };
    });
  }

  private async nameParent(proposal: Proposal): Promise<void> {
    const concepts = await readConcepts(await this.project.read());
    const labels = concepts.all.map(({ label }) => printable(label));
    const completer = (typed: string) => [
      labels.filter((label) => label.toLowerCase().startsWith(typed.toLowerCase())),
      typed,
    ];
    const line = createInterface({ ...this.terminal, completer });
    const typed = await new Promise<string>((resolve) => {
      line.once("close", () => resolve("")).question("Parent (Tab completes, empty goes back): ", resolve);
    });
    line.close();
    const name = typed.trim();
    if (!name) return;
    const parent = concepts.find(name)?.iri;
    if (!parent) {
      const pressed = this.keyAmong("[y] [n] [q]");
      this.say(`No concept is named "${name}". Add it? [y] yes  [n] no`);
      if ((await pressed) !== "y") return;
    }
    this.note(await placeElsewhere(this.project, proposal.ruling, parent ?? name, this.options));
  }

  private note({ recorded, warnings }: DecideReport): void {
    this.steps.push({ decisions: recorded.map(({ id }) => id) });
    this.say(...describeDecisions(recorded), ...warnings);
  }

  private async takeBack(): Promise<void> {
    const step = this.steps.pop();
    if (!step) this.say("Nothing was decided in this session. `tagloom undo` takes back earlier decisions.");
    else if ("decisions" in step) this.say(...describeDecisions(await undo(this.project, step.decisions), "Undone: "));
  }

  private say(...lines: string[]): void {
    this.terminal.output.write(`${printable(lines.join("\n"))}\n`);
  }
}
