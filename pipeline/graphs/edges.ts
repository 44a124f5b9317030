import type { IsAKind } from "../decisions/decision.js";
import type { GraphWriter } from "../rdf/graph-writer.js";
import { shortHash } from "../rdf/iris.js";
import { tl } from "../rdf/vocabulary.js";
import type { Graphs } from "../store/graphs.js";
import type { GivenEdges, TaxonomyEdge } from "../taxonomy/effective-edges.js";
import { Hierarchy } from "../taxonomy/hierarchy.js";
import { REPLAY_GRAPHS, readReplay } from "./replay.js";
import { scanResources } from "./scan-resources.js";

const STATUSES = { ontology: "imported", decision: "accepted", agent: "agent-made", machine: "machine-made" } as const;
const ORIGINS = new Map(Object.entries(STATUSES).map(([origin, status]) => [status as string, origin]));

const [CHILD, PARENT, KIND, STATUS, PROBABILITY] = ["child", "parent", "kind", "status", "probability"].map(tl);

/** Writes a tl:IsAAssertion and gives its IRI. Its status follows from the edge's origin unless one is given. */
export function writeAssertion(
  graph: GraphWriter,
  base: string,
  edge: TaxonomyEdge,
  status: string = STATUSES[edge.origin],
): string {
  const iri = `${base}assertion/${shortHash(edge.child.replace(base, ""))}-${shortHash(edge.parent.replace(base, ""))}`;
  graph.type(iri, tl("IsAAssertion")).link(iri, tl("child"), edge.child).link(iri, tl("parent"), edge.parent);
  graph
    .text(iri, tl("kind"), edge.kind)
    .text(iri, tl("status"), status)
    .double(iri, tl("probability"), edge.probability);
  return iri;
}

/** The edges of the assertions in the graphs of that name. */
export async function readAssertions(graphs: Graphs, name: string): Promise<TaxonomyEdge[]> {
  const edges: TaxonomyEdge[] = [];
  await scanResources(graphs, name, (resource) => {
    const [child, parent] = [resource.value(CHILD), resource.value(PARENT)];
    if (!child || !parent) return;
    const origin = (ORIGINS.get(resource.value(STATUS) ?? "") ?? "machine") as TaxonomyEdge["origin"];
    const edge: TaxonomyEdge = { child, parent, kind: resource.value(KIND) as IsAKind, origin };
    const probability = resource.number(PROBABILITY);
    edges.push(probability >= 0 ? { ...edge, probability } : edge);
  });
  return edges;
}

export const GIVEN_EDGE_GRAPHS: readonly string[] = ["concepts", ...REPLAY_GRAPHS];

/** What the ontology and the decisions say, without machine edges. Reads GIVEN_EDGE_GRAPHS. */
export const readGivenEdges = async (graphs: Graphs): Promise<GivenEdges> => (await readReplay(graphs)).given;

/** The taxonomy as users see it: curated, decided and machine edges, with no cycle. Reads "assertions". */
export function readHierarchy(graphs: Graphs): Promise<Hierarchy<TaxonomyEdge>> {
  return graphs.remember(
    "hierarchy",
    { reads: ["assertions"] },
    async (inputs) => new Hierarchy(await readAssertions(inputs, "assertions")),
  );
}
