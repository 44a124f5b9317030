import { covers, type Graphs, type Inputs } from "../../store/graphs.js";
import type { Stage } from "./stage.js";

export const inputsOf = (stage: Stage): Inputs => ({
  reads: [...stage.reads, ...Object.keys(stage.keeps ?? {})],
  settings: stage.settings,
});

const feeds = (upstream: Stage, stage: Stage): boolean =>
  Object.keys(upstream.writes).some((name) => stage.reads.some((pattern) => covers(pattern, name)));

/** The targets and all that they depend on, each after the stages that it reads from. */
export function inOrder(stages: readonly Stage[], targets: readonly Stage[]): Stage[] {
  const ordered = new Set<Stage>();
  const visit = (stage: Stage, path: Stage[]): void => {
    if (path.includes(stage)) throw new Error(`Stages form a cycle: ${[...path, stage].map(({ name }) => name)}`);
    if (ordered.has(stage)) return;
    // What was asked for is used while it lasts, but nothing runs it unasked.
    const isNeeded = (upstream: Stage) => upstream.when !== "asked" || stage.when === "asked";
    for (const upstream of stages) if (feeds(upstream, stage) && isNeeded(upstream)) visit(upstream, [...path, stage]);
    ordered.add(stage);
  };
  for (const target of targets) visit(target, []);
  return [...ordered];
}

export const isOff = (stage: Stage, graphs: Graphs): boolean => stage.isOn?.(graphs.settings) === false;

/** A stage is skipped when it last ran on the same graphs, settings and code. */
export function isUpToDate(stage: Stage, graphs: Graphs): boolean {
  const record = graphs.manifest.stages[stage.name];
  return isOff(stage, graphs) ? !record : record?.fingerprint === graphs.fingerprint(inputsOf(stage));
}
