import { TagloomError } from "../errors.js";
import { readApis } from "../graphs/apis.js";
import { readConcepts } from "../graphs/concepts.js";
import { appendDecisions, readDecisions } from "../graphs/decisions.js";
import { readHidden } from "../graphs/hidden.js";
import { readTopicShares } from "../graphs/topics.js";
import { GraphWriter } from "../rdf/graph-writer.js";
import { parseLines, type Triple } from "../rdf/triple.js";
import { tl } from "../rdf/vocabulary.js";
import { inputsOf } from "../stages/runner/plan.js";
import { publishingStages, refreshView, runInTurn, staleStages } from "../stages/runner/runner.js";
import { STAGES } from "../stages/runner/stage-list.js";
import { DraftInMemory } from "../store/draft.js";
import type { Audience, GraphEntry } from "../store/folder/manifest.js";
import { covers, type Graphs, type Readable, type Services } from "../store/graphs.js";
import type { Project } from "../store/project.js";
import type { SettingChanges } from "../store/settings.js";
import { effectiveTriples, retractedGraphs, sharePredicates } from "../store/view.js";
import { takeOut } from "./hiding/filter-sources.js";
import { applySettings } from "./settings.js";

const isPublic = ({ audience }: GraphEntry): boolean => audience === "public";

/** What the filter keeps from the public. */
export interface FilterState {
  apis: Set<string>;
  concepts: Set<string>;
  /** The rules that name nothing. While there is one, nothing is published. */
  idleRules: string[];
}

export async function filterState(project: Readable): Promise<FilterState> {
  const rules = [...(await readHidden(await project.read()))];
  return {
    apis: new Set(rules.flatMap(([, { apis }]) => apis)),
    concepts: new Set(rules.flatMap(([, { branch = [] }]) => branch)),
    idleRules: rules.flatMap(([rule, { apis, branch = [] }]) => (apis.length + branch.length ? [] : rule)),
  };
}

/** What a rule that names nothing was meant to hide may be there under another name. */
function refuseIdleRules({ idleRules: [rule] }: FilterState): void {
  if (!rule) return;
  const remedy = "Correct it or, if the project remembers it, take it back with --unhide.";
  throw new TagloomError("project", `The filter rule "${rule}" names nothing, so nothing is published. ${remedy}`);
}

/** A server needs a view for each revision, and the runner skips the stages whose filtered inputs are the same. */
const lastViews = new WeakMap<Services, Graphs>();

/** None of the owner's public graphs is reused: each is computed afresh, from inputs that hold nothing to keep back. */
async function recomputed(graphs: Graphs): Promise<Graphs> {
  const hidden = await filterState(graphs);
  refuseIdleRules(hidden);
  const reviewedOnly = graphs.settings.publish === "reviewed";
  const stages = publishingStages(graphs);
  // What the other stages wrote is all guessed: edges, groupings, links and grown concepts.
  const leftOut = reviewedOnly ? STAGES : stages;
  const isInput = ({ name }: GraphEntry) =>
    !covers("decisions", name) &&
    !leftOut.some(({ writes }) => name in writes) &&
    stages.some((stage) => inputsOf(stage).reads.some((pattern) => covers(pattern, name)));
  const draft = new DraftInMemory(graphs.variant({ keep: isInput }));
  const secret = new Set([...hidden.apis, ...hidden.concepts]);
  const decisions = secret.size ? await takeOut(draft, graphs, secret) : await readDecisions(graphs);
  if (reviewedOnly) draft.setSettings({ ...draft.graphs.settings, keepsBranchesApart: true });
  await appendDecisions(draft, reviewedOnly ? decisions.filter(({ agent }) => !agent) : decisions);
  for (const stage of stages) draft.takeOver(stage.name, Object.keys(stage.writes), lastViews.get(graphs.services));
  await runInTurn(stages, draft);
  lastViews.set(graphs.services, draft.graphs);
  return draft.graphs;
}

/** Until the next `run`, topics still tell of APIs and concepts that were removed, perhaps because they were internal. */
const mayTellOfRemoved = (graphs: Graphs): boolean => graphs.has("topics") && staleStages(graphs).length > 0;

const isFiltered = ({ settings }: Graphs): boolean => settings.hide !== undefined || settings.publish === "reviewed";

/** Whether the public view takes no work: it is the public graphs as they are stored. */
export const isPublicAsItIs = (graphs: Graphs): boolean =>
  !isFiltered(graphs) && !mayTellOfRemoved(graphs) && retractedGraphs(graphs).length === 0;

async function withoutRemoved(graphs: Graphs): Promise<Graphs> {
  if (!mayTellOfRemoved(graphs)) return graphs;
  const isOutdated = await graphs.remember(
    "topics-tell-of-removed",
    { reads: ["catalogue", "concepts", "topics", "topic-shares"], persist: true },
    async (inputs) => {
      const current = new Set((await readApis(inputs)).map(({ iri }) => iri));
      if ([...(await readTopicShares(inputs)).keys()].some((iri) => !current.has(iri))) return true;
      const concepts = await readConcepts(inputs);
      const isAboutConcept = ({ predicate }: Triple) => predicate === tl("concept") || predicate === tl("covers");
      return (await inputs.triples("topics")).filter(isAboutConcept).some(({ object }) => !concepts.get(object));
    },
  );
  if (!isOutdated) return graphs;
  const draft = new DraftInMemory(graphs);
  await runInTurn(publishingStages(graphs), draft);
  return draft.graphs;
}

async function withoutRetracted(graphs: Graphs): Promise<Graphs> {
  const put: [GraphWriter, Audience][] = [];
  for (const entry of graphs.entries().filter(isPublic)) {
    if (!retractedGraphs(graphs).some((other) => sharePredicates(entry, other))) continue;
    const writer = new GraphWriter(entry.name);
    for await (const text of effectiveTriples(graphs, [entry])) parseLines(text, (triple) => writer.add(triple));
    put.push([writer, "public"]);
  }
  return graphs.variant({ put });
}

/**
 * The public view, with the one private graph from which actions read the taxonomy's edges. It is for actions that
 * answer the public, such as `suggest`, and never for a query or an export.
 */
export async function publicWorkingView(project: Readable): Promise<Graphs> {
  const graphs = await project.read();
  const view = await withoutRetracted(await (isFiltered(graphs) ? recomputed : withoutRemoved)(graphs));
  return view.variant({ keep: (entry) => isPublic(entry) || entry.name === "assertions" });
}

export const publicPart = (working: Graphs): Graphs => working.variant({ keep: isPublic });

/** What anyone may see: the catalogue, taxonomy, topics and links, less what was retracted or is hidden. */
export async function publicView(project: Readable): Promise<Graphs> {
  return publicPart(await publicWorkingView(project));
}

/** Changes the filter that the project remembers, unless a rule would name nothing. */
export async function changeFilter(project: Project, changes: Pick<SettingChanges, "hide" | "unhide">): Promise<void> {
  if (changes.hide === undefined && !changes.unhide) return;
  await project.change(async (draft) => {
    await applySettings(draft, changes);
    await refreshView(draft);
    refuseIdleRules(await filterState(draft));
  });
}
