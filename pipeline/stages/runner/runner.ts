import { obtain } from "../../collections.js";
import { keepHidden } from "../../graphs/hidden.js";
import { GraphWriter } from "../../rdf/graph-writer.js";
import type { Draft } from "../../store/draft.js";
import { covers, type Graphs } from "../../store/graphs.js";
import type { Project } from "../../store/project.js";
import { HeadStart } from "./head-start.js";
import { inOrder, inputsOf, isOff, isUpToDate } from "./plan.js";
import { provenanceOf } from "./provenance.js";
import { SectionWriter } from "./sections.js";
import type { Stage } from "./stage.js";
import { STAGES } from "./stage-list.js";

export interface StageOutcome {
  name: string;
  skipped: boolean;
  seconds: number;
  notes: string[];
}

const stagesWhen = (...moments: Stage["when"][]): Stage[] => STAGES.filter(({ when }) => moments.includes(when));

const isReadSoon = (graph: string): boolean =>
  stagesWhen("every-change", "run").some(({ reads }) => reads.some((pattern) => covers(pattern, graph)));

function stageNamed(name: string): Stage {
  const stage = STAGES.find((other) => other.name === name);
  if (!stage) throw new Error(`No stage is named ${name}`);
  return stage;
}

async function compute(stage: Stage, draft: Draft): Promise<void> {
  const audiences = { ...stage.writes, ...stage.keeps };
  const writers = new Map(
    Object.keys(stage.writes).map((name) => [name, new GraphWriter(name, isReadSoon(name) ? [] : undefined)]),
  );
  const notes: string[] = [];
  const sectioned = new SectionWriter(writers, draft.graphs, draft.manifest.stages[stage.name]?.sections);
  await stage.compute({
    outputEach: (items, keyOf, writes) => sectioned.addEach(items, keyOf, writes),
    graphs: draft.graphs.restrictedTo(inputsOf(stage)),
    note: (text) => notes.push(text),
    output(name) {
      if (!(name in audiences)) throw new Error(`Stage ${stage.name} writes ${name} but does not declare it`);
      return obtain(writers, name, () => new GraphWriter(name));
    },
  });
  const sections = await sectioned.finish();
  await Promise.all([...writers.values()].map((writer) => draft.put(writer, audiences[writer.name])));
  await draft.put(provenanceOf(stage, draft.graphs), "owner");
  draft.recordStage(stage.name, {
    fingerprint: draft.graphs.fingerprint(inputsOf(stage)),
    notes,
    sections,
  });
}

export async function runInTurn(stages: Stage[], draft: Draft): Promise<StageOutcome[]> {
  const outcomes: StageOutcome[] = [];
  const headStart = new HeadStart();
  try {
    for (const [place, stage] of stages.entries()) {
      if (isOff(stage, draft.graphs)) {
        forget(stage, draft);
        continue;
      }
      await headStart.begin(stages.slice(place), draft.graphs);
      const start = performance.now();
      const skipped = isUpToDate(stage, draft.graphs);
      if (!skipped) {
        if (stage.when !== "every-change") draft.progress(stage.title);
        await headStart.waitFor(stages.slice(place), draft.graphs);
        await compute(stage, draft);
      }
      const { notes } = draft.manifest.stages[stage.name];
      outcomes.push({ name: stage.name, skipped, seconds: (performance.now() - start) / 1000, notes });
    }
  } finally {
    await headStart.stop();
  }
  return outcomes;
}

/** Removes a stage's graphs, as if it had never run. */
export function forget(stage: Stage, draft: Draft): void {
  for (const name of [...Object.keys(stage.writes), `provenance:${stage.name}`]) draft.drop(name);
  draft.recordStage(stage.name);
}

/** Makes the effective view true to the sources and decisions, without retraining. Every change ends with it. */
export async function refreshView(draft: Draft): Promise<void> {
  const cheap = inOrder(STAGES, stagesWhen("every-change")).filter(({ when }) => when === "every-change");
  await runInTurn(cheap, draft);
  const asked = inOrder(STAGES, stagesWhen("asked")).filter(({ when }) => when === "asked");
  for (const stage of asked) if (!isUpToDate(stage, draft.graphs)) forget(stage, draft);
  await keepHidden(draft);
}

/** The stages behind the public graphs, in order. What the other costly stages learned is their input. */
export function publishingStages({ manifest }: Graphs): Stage[] {
  const publishes = ({ name, writes }: Stage) => name in manifest.stages && Object.values(writes).includes("public");
  return inOrder(STAGES, STAGES).filter((stage) => stage.when === "every-change" || publishes(stage));
}

/** Brings the named stages up to date, and all that they depend on; with no names, every stage of `run`. */
export async function runStages(draft: Draft, names?: string[]): Promise<StageOutcome[]> {
  const targets = names?.map(stageNamed) ?? stagesWhen("every-change", "run");
  const outcomes = await runInTurn(inOrder(STAGES, targets), draft);
  await refreshView(draft);
  return outcomes;
}

/** The project's graphs with the named stages up to date. It writes only if one is not. */
export async function withStages(project: Project, names: string[]): Promise<Graphs> {
  const graphs = await project.read();
  if (inOrder(STAGES, names.map(stageNamed)).every((stage) => isUpToDate(stage, graphs))) return graphs;
  return project.change(async (draft) => {
    await runStages(draft, names);
    return draft.graphs;
  });
}

/** The stages that the next `run` would start with. */
export function staleStages(graphs: Graphs): string[] {
  return stagesWhen("every-change", "run").flatMap((stage) => (isUpToDate(stage, graphs) ? [] : [stage.name]));
}

/** Whether anything that waits for `run` has been computed. */
export const hasRun = (graphs: Graphs): boolean => stagesWhen("run").some(({ name }) => name in graphs.manifest.stages);
