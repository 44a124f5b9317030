import type { DecisionOf } from "../decisions/decision.js";
import { type Api, findApi, readApis, readTaggedApis, requireApi } from "../graphs/apis.js";
import { readConcepts } from "../graphs/concepts.js";
import { readHierarchy } from "../graphs/edges.js";
import { readTagVerdicts } from "../graphs/replay.js";
import { readTree, TREE_GRAPHS } from "../graphs/tree.js";
import { RowWriter, type SparseRows } from "../maths/sparse.js";
import { isIri } from "../rdf/iris.js";
import type { Graphs } from "../store/graphs.js";
import { Lineage } from "../suggest/lineage.js";
import type { Tagging } from "../suggest/model/tagging.js";
import { buildTextIndex, TextIndex } from "../suggest/text/text-index.js";
import { splitTexts } from "../suggest/text/words.js";
import type { Concepts } from "../taxonomy/concepts.js";
import { TAGGED_GRAPHS } from "./suggester-inputs.js";
import { readWordVectors } from "./word-profiles.js";

/** The current APIs and concepts, known by their positions, as the code in suggest/ takes them. */
export interface TaggedCatalogue {
  apis: Api[];
  concepts: Concepts;
  /** Its tags are the positions in `concepts.all`. */
  tagging: Tagging;
  /** By API: the standing verdicts, one for each concept. */
  verdicts: Map<number, DecisionOf<"tag">[]>;
  /** The position of a concept, or of the one that it was merged into. */
  tagOf(iri: string): number | undefined;
  /** The position of the API with this IRI, id or name, if there is one. */
  positionOf(name: string): number | undefined;
  /** Like `positionOf`, but an unknown name is refused. */
  apiNamed(name: string): number;
}

const NONE: number[] = [];

/** More than a real thesaurus has above a concept. With no bound, a long chain would cost the square of its length. */
const ABOVE_AN_UNUSED_TAG = 50;

/** Returns a function that gives the position of an API's IRI. Its table is made only when one is asked for. */
function readApiPositions(graphs: Graphs): Promise<(iri: string) => number | undefined> {
  return graphs.remember("api-positions", { reads: ["catalogue"] }, async (inputs) => {
    const apis = await readApis(inputs);
    let positions: Map<string, number> | undefined;
    return (iri) => {
      positions ??= new Map(apis.map((api, position) => [api.iri, position]));
      return positions.get(iri);
    };
  });
}

/** API by concept, as numbers, which a new process loads in a fraction of the time that their graph takes to parse. */
function readTagRows(graphs: Graphs, tagOf: TaggedCatalogue["tagOf"]): Promise<SparseRows> {
  return graphs.remember("tag-rows", { reads: ["catalogue", "themes", "concepts"], persist: true }, async (inputs) => {
    const writer = new RowWriter();
    for (const { concepts } of await readTaggedApis(inputs)) {
      for (const tag of concepts.map(tagOf)) if (tag !== undefined) writer.add(tag, 1);
      writer.endRow();
    }
    return writer.finish();
  });
}

/** Reads TAGGED_GRAPHS. */
export function readTaggedCatalogue(graphs: Graphs): Promise<TaggedCatalogue> {
  return graphs.remember("tagged-catalogue", { reads: TAGGED_GRAPHS }, async (inputs) => {
    const [apis, concepts, positionOfIri] = await Promise.all([
      readApis(inputs),
      readConcepts(inputs),
      readApiPositions(inputs),
    ]);
    const tagPositions = new Map(concepts.all.map(({ iri }, tag) => [iri, tag]));
    const tagOf = (iri: string) => tagPositions.get(iri) ?? tagPositions.get(concepts.get(iri)?.iri ?? "");

    const verdicts = new Map<number, DecisionOf<"tag">[]>();
    for (const [api, { byConcept }] of await readTagVerdicts(inputs)) {
      const current = [...byConcept].map(([iri, each]) => ({ ...each, concept: concepts.get(iri) ?? each.concept }));
      verdicts.set(positionOfIri(api) as number, current);
    }
    const refusedFor = (api: number) =>
      verdicts.get(api)?.flatMap(({ verdict, concept }) => (verdict === "reject" ? (tagOf(concept.iri) ?? []) : []));
    const { starts, columns } = await readTagRows(inputs, tagOf);
    const flat = Array.from(columns);
    const tagging = {
      labels: concepts.all.map(({ label, altLabels }) => [label, ...altLabels]),
      tags: apis.map((_, api) => flat.slice(starts[api], starts[api + 1])),
      rejected: apis.map((_, api) => refusedFor(api) ?? NONE),
    };
    const positionOf = (name: string) => {
      const byIri = isIri(name) ? positionOfIri(name) : undefined;
      if (byIri !== undefined) return byIri;
      // Comparing lengths spares putting every name in lower case.
      const found = findApi(
        apis.filter((api) => api.id === name || api.name?.length === name.length),
        name,
      );
      return found && apis.indexOf(found);
    };
    const apiNamed = (name: string) => positionOf(name) ?? apis.indexOf(requireApi(apis, name));
    return { apis, concepts, tagging, verdicts, tagOf, positionOf, apiNamed };
  });
}

/** By is-a, and reading TAGGED_GRAPHS and "assertions"; or through the whole tree, and reading TREE_GRAPHS too. */
export function readLineage(graphs: Graphs, through: "is-a" | "tree" = "is-a"): Promise<Lineage> {
  const reads = [...TAGGED_GRAPHS, ...(through === "tree" ? TREE_GRAPHS : ["assertions"])];
  return graphs.remember(`${through}-lineage`, { reads }, async (inputs) => {
    const [{ concepts, tagging, tagOf }, hierarchy] = await Promise.all([
      readTaggedCatalogue(inputs),
      through === "tree" ? readTree(inputs) : readHierarchy(inputs),
    ]);
    const used = new Set(tagging.tags.flat());
    const above = concepts.all.map(({ iri }, tag) =>
      [...hierarchy.ancestors(iri, used.has(tag) ? undefined : ABOVE_AN_UNUSED_TAG)].flatMap(
        (other) => tagOf(other) ?? [],
      ),
    );
    return new Lineage(above, tagging.tags);
  });
}

/** Reads "catalogue". */
export function readTextIndex(graphs: Graphs): Promise<TextIndex> {
  const reads = ["catalogue"];
  const build = async (inputs: Graphs) => {
    const apis = await readApis(inputs);
    return buildTextIndex(apis, splitTexts(apis, (await readWordVectors(inputs)).descriptions));
  };
  return graphs.remember(
    "text-index",
    { reads },
    async (inputs) => new TextIndex(await inputs.remember("text-index-data", { reads, persist: true }, build)),
  );
}

export type ApiSummary = Pick<Api, "iri" | "id" | "name">;
export interface ConceptSummary {
  iri: string;
  label: string;
}

export const apiSummary = ({ iri, id, name }: Api): ApiSummary => ({ iri, id, name });

export function conceptSummary({ concepts }: TaggedCatalogue, tag: number): ConceptSummary {
  const { iri, label } = concepts.all[tag];
  return { iri, label };
}
