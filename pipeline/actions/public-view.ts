import { readApis } from "../graphs/apis.js";
import { readConcepts } from "../graphs/concepts.js";
import { readHierarchy, writeAssertion } from "../graphs/edges.js";
import { readTopicShares } from "../graphs/topics.js";
import { GraphWriter } from "../rdf/graph-writer.js";
import { parseLines, type Triple } from "../rdf/triple.js";
import { tl } from "../rdf/vocabulary.js";
import ancestors from "../stages/ancestors.js";
import links from "../stages/links.js";
import { inputsOf } from "../stages/runner/plan.js";
import type { Stage } from "../stages/runner/stage.js";
import tagTopics from "../stages/tag-topics.js";
import topicLinks from "../stages/topic-links.js";
import topics from "../stages/topics.js";
import type { Audience, GraphEntry } from "../store/folder/manifest.js";
import type { Graphs, Readable } from "../store/graphs.js";
import type { Project } from "../store/project.js";
import { changeSettings, type SettingChanges } from "../store/settings.js";
import { effectiveTriples, retractedGraphs, sharePredicates } from "../store/view.js";
import { hiddenBy } from "./hiding/hidden-apis.js";
import { removeTraces } from "./hiding/remove-traces.js";
import { type Traces, tracesOf } from "./hiding/traces.js";

/** Every word and share of a topic depends on every API, so with a filter the topics are trained afresh. */
const TOPIC_STAGES = [tagTopics, ancestors, topics];
const LINK_STAGES = [links, topicLinks];

/** A link's reason may quote the words and spellings of any API. */
const LINK_REASON = tl("linkReason");

const isPublic = ({ audience }: GraphEntry): boolean => audience === "public";

async function effective(graphs: Graphs, entries: GraphEntry[]): Promise<Map<string, Triple[]>> {
  const byGraph = new Map<string, Triple[]>();
  for (const entry of entries) {
    const triples: Triple[] = [];
    for await (const text of effectiveTriples(graphs, [entry])) parseLines(text, (triple) => triples.push(triple));
    byGraph.set(entry.name, triples);
  }
  return byGraph;
}

const asPublic = (byGraph: Map<string, Triple[]>): [GraphWriter, Audience][] =>
  [...byGraph].map(([name, triples]) => [new GraphWriter(name).addAll(triples), "public"]);

/** The edges that stay, as the actions read them. Their probabilities were learned from hidden APIs too. */
async function remainingEdges(graphs: Graphs, { gone, iris }: Traces): Promise<GraphWriter> {
  const writer = new GraphWriter("assertions");
  for (const { child, parent, kind, origin } of (await readHierarchy(graphs)).edges) {
    if (gone.has(child) || gone.has(parent)) continue;
    writeAssertion(writer, graphs.base, {
      child: iris.get(child) ?? child,
      parent: iris.get(parent) ?? parent,
      kind,
      origin,
    });
  }
  return writer;
}

/** Runs stages in memory. */
async function recomputed(filtered: Graphs, stages: Stage[]): Promise<Graphs> {
  let graphs = filtered;
  for (const stage of stages) {
    const writers = new Map(Object.keys(stage.writes).map((name) => [name, new GraphWriter(name)]));
    const output = (name: string) => writers.get(name) as GraphWriter;
    await stage.compute({ graphs: graphs.restrictedTo(inputsOf(stage)), output, note: () => {} });
    graphs = graphs.variant({ put: [...writers].map(([name, writer]) => [writer, stage.writes[name]]) });
  }
  return graphs;
}

async function withoutHidden(graphs: Graphs, rules: string[]): Promise<Graphs> {
  const traces = await tracesOf(graphs, await hiddenBy(graphs, rules));
  const isRecomputed = ({ name }: GraphEntry) => [...TOPIC_STAGES, ...LINK_STAGES].some(({ writes }) => name in writes);
  const [apis, concepts] = await Promise.all([readApis(graphs), readConcepts(graphs)]);
  const named = new Set([...apis, ...concepts.all].map(({ iri }) => iri));
  const sources = await effective(
    graphs,
    graphs.entries().filter((entry) => isPublic(entry) && !isRecomputed(entry)),
  );
  const cleaned = removeTraces(sources, traces, { base: graphs.base, standsAlone: (node) => named.has(node) });
  const filtered = graphs.variant({
    keep: (entry) => !isRecomputed(entry),
    put: [...asPublic(cleaned), [await remainingEdges(graphs, traces), "owner"]],
  });
  const view = await recomputed(filtered, [...(graphs.has("tag-topics") ? TOPIC_STAGES : []), ...LINK_STAGES]);
  const linked = await effective(view, view.entries("links", "topic-links"));
  for (const [name, triples] of linked)
    linked.set(
      name,
      triples.filter(({ predicate }) => predicate !== LINK_REASON),
    );
  return view.variant({ put: asPublic(linked) });
}

async function withoutRetracted(graphs: Graphs): Promise<Graphs> {
  const isAffected = (entry: GraphEntry) => retractedGraphs(graphs).some((other) => sharePredicates(entry, other));
  const entries = graphs.entries().filter((entry) => isPublic(entry) && isAffected(entry));
  return graphs.variant({ put: asPublic(await effective(graphs, entries)) });
}

/** Until the next `run`, topics still tell of APIs and concepts that were removed, perhaps because they were internal. */
async function withoutRemoved(graphs: Graphs): Promise<Graphs> {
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
  return isOutdated ? recomputed(graphs, [...TOPIC_STAGES, topicLinks]) : graphs;
}

/**
 * The public view, with the one private graph from which actions read the taxonomy's edges. It is for actions that
 * answer the public, such as `suggest`, and never for a query or an export.
 */
export async function publicWorkingView(project: Readable): Promise<Graphs> {
  const graphs = await project.read();
  const rules = graphs.settings.hide;
  const view = await (rules?.length ? withoutHidden(graphs, rules) : withoutRetracted(await withoutRemoved(graphs)));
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
    draft.setSettings(changeSettings(draft.graphs.settings, changes));
    await hiddenBy(draft.graphs, draft.graphs.settings.hide ?? []);
  });
}

/** The number of APIs that the filter keeps from the public. */
export async function countHidden(project: Readable): Promise<number> {
  const graphs = await project.read();
  return (await hiddenBy(graphs, graphs.settings.hide ?? [])).apis.size;
}
