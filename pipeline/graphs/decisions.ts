import { compareDecisions, type Decision, PARTIES, partiesOf } from "../decisions/decision.js";
import { GraphWriter } from "../rdf/graph-writer.js";
import type { Resource } from "../rdf/triple.js";
import { oa, prov, tl, xsd } from "../rdf/vocabulary.js";
import type { Draft } from "../store/draft.js";
import type { Graphs } from "../store/graphs.js";
import { writePassage } from "./passages.js";

const ROLES = ["subject", "object"];
const PARTS = ["", "Label", "Invented", "Id"];

/** The property of each field that is kept as plain text, and of each that is kept as a flag. */
const TEXTS = {
  type: "decisionType",
  verdict: "verdict",
  kind: "kind",
  label: "label",
  text: "definition",
  language: "language",
  relation: "relation",
  reviewer: "reviewer",
};
const FLAGS = { move: "replacesOtherParents", preferred: "preferred", inPlace: "inPlace", agent: "byAgent" };

const decisionIri = (base: string, id: string): string => `${base}decision/${id}`;

function writeDecision(graph: GraphWriter, base: string, decision: Decision): void {
  const iri = decisionIri(base, decision.id);
  const fields = decision as unknown as Record<string, (string & boolean) | undefined>;
  graph
    .type(iri, tl("Decision"))
    .integer(iri, tl("sequence"), Number(decision.id))
    .integer(iri, tl("batch"), Number(decision.batch));
  graph.typed(iri, prov("generatedAtTime"), decision.time, xsd("dateTime"));
  for (const [field, term] of Object.entries(TEXTS)) graph.text(iri, tl(term), fields[field]);
  for (const [field, term] of Object.entries(FLAGS)) graph.flag(iri, tl(term), fields[field]);
  for (const [index, party] of partiesOf(decision).entries()) {
    const role = ROLES[index];
    graph
      .link(iri, tl(role), party.iri)
      .text(iri, tl(`${role}Label`), party.label)
      .text(iri, tl(`${role}Id`), party.id)
      .flag(iri, tl(`${role}Invented`), party.invented);
  }
  graph.link(iri, tl("target"), fields.target);
  if (decision.passage) writePassage(graph, iri, `${iri}/passage`, decision.passage);
}

function decisionOf(record: Resource, resources: Map<string, Resource>): Decision {
  const fields: Record<string, unknown> = { id: record.value(tl("sequence")), batch: record.value(tl("batch")) };
  const set = (field: string, value: unknown) => {
    if (value !== undefined) fields[field] = value;
  };
  set("time", record.value(prov("generatedAtTime")));
  for (const [field, term] of Object.entries(TEXTS)) set(field, record.value(tl(term)));
  for (const [field, term] of Object.entries(FLAGS)) set(field, record.value(tl(term)) && true);
  for (const [index, field] of PARTIES[fields.type as Decision["type"]].entries()) {
    const [iri, label, invented, id] = PARTS.map((part) => record.value(tl(ROLES[index] + part)));
    fields[field] = { iri, label, ...(invented && { invented: true }), ...(id && { id }) };
  }
  set("target", record.value(tl("target")));
  const [target, selector] = ["target", "quote"].map((part) => resources.get(`${record.iri}/passage-${part}`));
  if (target && selector) {
    const start = selector.number(tl("offset"));
    fields.passage = {
      document: target.value(oa("hasSource")),
      quote: selector.value(oa("exact")),
      ...(start >= 0 && { start }),
    };
  }
  return fields as unknown as Decision;
}

interface Log {
  standing: Decision[];
  /** Undone decisions count too, so that a number is never used twice. */
  lastSequence: number;
}

function readLog(graphs: Graphs, name: string): Promise<Log> {
  return graphs.remember(name, { reads: [name] }, async (inputs) => {
    const resources = await inputs.resources(name);
    const records = [...resources.values()].filter((resource) => resource.value(tl("sequence")));
    const standing = records.filter((record) => !record.value(prov("invalidatedAtTime")));
    return {
      standing: standing.map((record) => decisionOf(record, resources)),
      lastSequence: records.at(-1)?.number(tl("sequence")) ?? 0,
    };
  });
}

const readLogs = (graphs: Graphs): Promise<Log[]> =>
  Promise.all(graphs.entries("decisions").map((entry) => readLog(graphs, entry.name)));

/** The decisions that were not undone, oldest first. `readReplay` tells what they come to. Reads "decisions". */
export async function readDecisions(graphs: Graphs): Promise<Decision[]> {
  return (await readLogs(graphs)).flatMap(({ standing }) => standing).sort(compareDecisions);
}

export async function nextSequence(graphs: Graphs): Promise<number> {
  return 1 + Math.max(0, ...(await readLogs(graphs)).map(({ lastSequence }) => lastSequence));
}

async function appendToLogs(
  draft: Draft,
  decisions: Decision[],
  write: (graph: GraphWriter, decision: Decision) => void,
): Promise<void> {
  for (const type of new Set(decisions.map((decision) => decision.type))) {
    const name = `decisions:${type}`;
    const [entry] = draft.graphs.entries(name);
    const graph = entry
      ? GraphWriter.of(name, await draft.graphs.chunks(entry), entry.triples, entry.predicates)
      : new GraphWriter(name);
    for (const decision of decisions) if (decision.type === type) write(graph, decision);
    await draft.put(graph, "owner");
  }
}

export function appendDecisions(draft: Draft, decisions: Decision[]): Promise<void> {
  return appendToLogs(draft, decisions, (graph, decision) => writeDecision(graph, draft.graphs.base, decision));
}

/** The log only grows: an undone decision stays in it, marked with the time. */
export function invalidateDecisions(draft: Draft, decisions: Decision[], time: string): Promise<void> {
  return appendToLogs(draft, decisions, (graph, { id }) =>
    graph.typed(decisionIri(draft.graphs.base, id), prov("invalidatedAtTime"), time, xsd("dateTime")),
  );
}
