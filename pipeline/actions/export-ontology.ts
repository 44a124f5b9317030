import { groupBy, unique } from "../collections.js";
import type { Decision } from "../decisions/decision.js";
import { appendDecisions, readDecisions } from "../graphs/decisions.js";
import { readReplay } from "../graphs/replay.js";
import type { RdfFormat } from "../rdf/formats.js";
import { schemeIri } from "../rdf/iris.js";
import { serialiseTriples } from "../rdf/serialise.js";
import { formatTriple, isBlank, type Triple } from "../rdf/triple.js";
import { owl, RDF_TYPE, skos, tl } from "../rdf/vocabulary.js";
import { refreshView } from "../stages/runner/runner.js";
import { DraftInMemory } from "../store/draft.js";
import { covers, type Graphs, type Readable } from "../store/graphs.js";
import { type Edge, Hierarchy } from "../taxonomy/hierarchy.js";
import { schemeTriples } from "../taxonomy/scheme.js";
import { vocabularyOf } from "../taxonomy/vocabulary.js";
import { batchesOf } from "./export.js";
import { publicView } from "./public-view.js";

export interface OntologyExport {
  text: string;
  /** The triples by which it differs from the imported ontology, in N-Triples. */
  added: string[];
  removed: string[];
  /** The number of agents' decisions that it does not have. */
  leftOut: number;
}

/** The project without what agents decided, but for their edges, which an export can mark as unreviewed. */
async function withoutUnmarked(graphs: Graphs): Promise<{ graphs: Graphs; leftOut: number }> {
  if (!(await readDecisions(graphs)).some(({ agent }) => agent)) return { graphs, leftOut: 0 };
  const [all, reviewed] = await Promise.all([readReplay(graphs), readReplay(graphs, { reviewedOnly: true })]);
  const edges = new Hierarchy<Edge>(reviewed.ledger.hierarchy.edges);
  const kept = all.decisions.flatMap((decision): Decision | [] => {
    if (!decision.agent) return decision;
    if (decision.type !== "is-a" || decision.verdict === "reject") return [];
    const stands = all.ledger.hierarchy.edge(all.iriOf(decision.child), all.iriOf(decision.parent))?.origin === "agent";
    const [child, parent] = [reviewed.iriOf(decision.child), reviewed.iriOf(decision.parent)];
    if (!stands || edges.wouldCycle(child, parent)) return [];
    edges.add({ child, parent });
    return { ...decision, move: undefined };
  });
  const draft = new DraftInMemory(graphs.variant({ keep: ({ name }) => !covers("decisions", name) }));
  await appendDecisions(draft, kept);
  await refreshView(draft);
  return { graphs: draft.graphs, leftOut: all.decisions.length - kept.length };
}

async function effective(graphs: Graphs, names: string[]): Promise<Triple[]> {
  const batches: Triple[][] = [];
  for await (const { triples } of batchesOf(graphs, graphs.entries(...names), "nt")) batches.push(triples);
  return batches.flat();
}

async function acceptedLinks(graphs: Graphs): Promise<Triple[]> {
  const resources = await graphs.resources("links");
  return [...resources.values()].flatMap((link): Triple | [] => {
    const [status, subject, relation, object] = ["status", "linkFrom", "relation", "target"].map(
      (name) => link.value(tl(name)) ?? "",
    );
    const isAgents = resources.get(subject)?.values(tl("unreviewedMatch")).includes(object);
    return status === "accepted" && !isAgents ? { subject, predicate: skos(`${relation}Match`), object } : [];
  });
}

/** What the ontology calls itself: its one scheme, or else its one OWL header. */
function ownName(ontology: Triple[]): string | undefined {
  const typed = (type: string) =>
    unique(
      ontology.flatMap(({ subject, predicate, object }) => (predicate === RDF_TYPE && object === type ? subject : [])),
    );
  return [skos("ConceptScheme"), owl("Ontology")].map(typed).find((all) => all.length === 1 && !isBlank(all[0]))?.[0];
}

/** The ontology with the title, publisher and licence of the settings in place of its own. */
function withImprint(ontology: Triple[], { settings, base }: Graphs): Triple[] {
  const own = ownName(ontology);
  const scheme = own ?? schemeIri(base);
  const imprint = schemeTriples(scheme, settings);
  if (imprint.length === 0) return ontology;
  const isReplaced = ({ subject, predicate }: Triple) =>
    subject === scheme && imprint.some((triple) => triple.subject === scheme && triple.predicate === predicate);
  const typing = own ? [] : [{ subject: scheme, predicate: RDF_TYPE, object: skos("ConceptScheme") }];
  return [...ontology.filter((triple) => !isReplaced(triple)), ...typing, ...imprint];
}

/** The ontology with the present groupings of its concepts. They claim no is-a, so they need no decision. */
async function withGroupings(ontology: Triple[], graphs: Graphs): Promise<Triple[]> {
  const isGrouping = ({ predicate }: Triple) => predicate === tl("groupedUnder");
  const described = new Set(ontology.map(({ subject }) => subject));
  const present = (await graphs.triples("taxonomy")).filter(isGrouping);
  return [
    ...ontology.filter((triple) => !isGrouping(triple)),
    ...present.filter(({ subject, object }) => described.has(subject) && described.has(object)),
  ];
}

/** The marks on those of the ontology's edges that an agent added. */
async function guessMarks(ontology: Triple[], graphs: Graphs): Promise<Triple[]> {
  const marks = (await graphs.triples("taxonomy")).filter(({ predicate }) => predicate === tl("unreviewedBroader"));
  const pairs = new Set(
    vocabularyOf(marks.length ? ontology : []).edges.map(({ child, parent }) => `${child} ${parent}`),
  );
  return marks.filter(({ subject, object }) => pairs.has(`${subject} ${object}`));
}

const byLine = (triples: Triple[]): Map<string, Triple> =>
  new Map(triples.map((triple) => [`${formatTriple(triple)} .`, triple]));

/**
 * The imported ontology, whole, with the accepted changes and links. A project with no ontology gives its taxonomy as
 * SKOS.
 */
export async function exportOntology(
  project: Readable,
  format: RdfFormat = "ttl",
  options: { public?: boolean } = {},
): Promise<OntologyExport> {
  const { graphs: whole, leftOut } = await withoutUnmarked(await project.read());
  const graphs = options.public ? await publicView(whole) : whole;
  const write = (triples: Iterable<Triple>, prefixes?: Record<string, string>) =>
    serialiseTriples([...groupBy(triples, ({ subject }) => subject).values()].flat(), format, prefixes);
  const links = await acceptedLinks(graphs);
  const imported = graphs.entries("ontology");
  if (imported.length === 0) {
    const text = write([...(await effective(graphs, ["scheme", "concepts", "taxonomy"])), ...links]);
    return { text, added: [], removed: [], leftOut };
  }
  const amended = withImprint(await effective(graphs, ["ontology", "amendments"]), graphs);
  const before = byLine(await graphs.triples("ontology"));
  const after = byLine([...(await withGroupings(amended, graphs)), ...(await guessMarks(amended, graphs)), ...links]);
  const beyond = (these: typeof after, those: typeof after) => [...these.keys()].filter((line) => !those.has(line));
  const prefixes = Object.assign({}, ...imported.map(({ details }) => details?.prefixes));
  return {
    text: write(after.values(), prefixes),
    added: beyond(after, before),
    removed: beyond(before, after),
    leftOut,
  };
}
