import { createInterface, emitKeypressEvents, type Key } from "node:readline";
import { decide, undo } from "../actions/decide.js";
import { type Proposal, type ProposalOptions, proposals } from "../actions/proposals.js";
import type { IsAKind, Ruling } from "../decisions/decision.js";
import { TagloomError } from "../errors.js";
import { readConcepts } from "../graphs/concepts.js";
import { readHierarchy } from "../graphs/edges.js";
import type { Project } from "../store/project.js";
import { describeDecisions } from "./decision-output.js";
import { count, printable } from "./output.js";
import { describeProposal } from "./proposal-output.js";

export interface Terminal {
  input: NodeJS.ReadableStream & { setRawMode?(raw: boolean): void };
  output: NodeJS.WritableStream;
}

/** What one key did: it recorded decisions, or passed over a proposal. */
type Step = { decisions: string[] } | { skipped: string };

const PAIR_KEYS = "[y] yes  [c] subclass  [i] instance  [=] same thing  [n] no  [p] other parent";
const CONCEPT_KEYS = "[y] yes  [n] no  [p] under a parent";
const OTHER_KEYS = "[s] skip  [u] undo  [q] quit";

/** What a key says about a proposal, if it says anything. `parent` is one that the reviewer named. */
function rulingsFor(key: string, { ruling, kind, ...pair }: Proposal, parent?: string): Ruling[] {
  const [child, { passage }] = [pair.childIri ?? pair.child, ruling];
  const under = (above: string, as?: IsAKind): Ruling => ({
    type: "is-a",
    verdict: "accept",
    child,
    parent: above,
    kind: as,
    passage,
  });
  if (key === "y") return [ruling];
  if (key === "n") return [{ ...ruling, verdict: "reject" }];
  if (parent) return [under(parent, kind)];
  if (!pair.parentIri) return [];
  if (key === "c") return [under(pair.parentIri, "kind-of")];
  if (key === "i") return [under(pair.parentIri, "instance-of")];
  return key === "=" ? [{ type: "same", verdict: "accept", concept: child, into: pair.parentIri, passage }] : [];
}

/** The review loop. Each key is one committed change, so nothing is lost however the session ends. */
export class Review {
  private readonly steps: Step[] = [];
  private ended = false;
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
    const keys = !proposal ? "[u] undo  [q] quit" : `${proposal.parentIri ? PAIR_KEYS : CONCEPT_KEYS}\n${OTHER_KEYS}`;
    const pressed = this.keyAmong(keys);
    this.say("", ...(proposal ? describeProposal(proposal, 3) : ["Nothing is left above the threshold."]), keys);
    const key = await pressed;
    if (key === "q") this.ended = true;
    else if (key === "u") await this.takeBack();
    else if (proposal && key === "s") this.steps.push({ skipped: proposal.id });
    else if (proposal && key === "p") await this.placeElsewhere(proposal);
    else if (proposal) await this.record(rulingsFor(key, proposal));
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

  private async placeElsewhere(proposal: Proposal): Promise<void> {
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
    // The proposed parent is turned down too, unless the named one lies under it.
    const hierarchy = await readHierarchy(await this.project.read());
    const { parentIri } = proposal;
    const stillHolds = !parentIri || (parent && (parent === parentIri || hierarchy.implies(parent, parentIri)));
    const refusal = stillHolds && proposal.type !== "same" ? [] : rulingsFor("n", proposal);
    await this.record([...refusal, ...rulingsFor("p", proposal, parent ?? name)]);
  }

  private async record(rulings: Ruling[]): Promise<void> {
    const { recorded, warnings } = await decide(this.project, rulings, { reviewer: this.options.reviewer });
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
