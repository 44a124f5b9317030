import { TagloomError } from "../errors.js";
import { apiLabel, readApis } from "../graphs/apis.js";
import { readSourceDocuments, type SourceDocument } from "../graphs/documents.js";
import { readReplay } from "../graphs/replay.js";
import type { TextEvidence } from "../learner/evidence/text-evidence.js";
import type { Learner } from "../learner/learner.js";
import { conceptsByKey, type Ontology } from "../learner/ontology.js";
import { termId } from "../learner/term-nodes.js";
import type { Graphs } from "../store/graphs.js";
import type { Concepts } from "../taxonomy/concepts.js";
import type { GivenEdges } from "../taxonomy/effective-edges.js";
import { termKey } from "../text/term-key.js";

export interface Text extends SourceDocument {
  kind: "document" | "api";
}

const TEXT_GRAPHS: readonly string[] = ["documents", "catalogue"];

/** Everything that the learner reads. Reads "documents" and "catalogue". */
export async function readTexts(graphs: Graphs): Promise<Text[]> {
  const [documents, apis] = await Promise.all([readSourceDocuments(graphs), readApis(graphs)]);
  const described = apis.filter(({ description }) => description);
  return [
    ...documents.map((document): Text => ({ ...document, kind: "document" })),
    ...described.map(
      (api): Text => ({
        iri: api.iri,
        id: api.id,
        title: apiLabel(api),
        text: api.description,
        url: api.url,
        kind: "api",
      }),
    ),
  ];
}

/** Extracted once for each state of the texts. Reads "documents" and "catalogue". */
export function readTextEvidence(graphs: Graphs, onProgress?: (message: string) => void): Promise<TextEvidence> {
  return graphs.remember("text-evidence", { reads: TEXT_GRAPHS, persist: true }, async (inputs) => {
    onProgress?.("Reading the texts, which is done once");
    const { extractTextEvidence } = await import("../learner/evidence/text-evidence.js");
    return extractTextEvidence(await readTexts(inputs));
  });
}

/** Each learner, with the τ above which its proposals are shown unasked. */
export const LEARNERS = {
  logistic: {
    threshold: 0.3,
    load: async (): Promise<Learner> => (await import("../learner/logistic.js")).logisticLearner,
  },
  pol: {
    threshold: 0.5,
    async load(graphs: Graphs): Promise<Learner> {
      const { buildPolModel, polLearner } = await import("../learner/pol.js");
      return polLearner(() =>
        graphs.remember("pol-model", { reads: TEXT_GRAPHS, persist: true }, async (inputs) =>
          buildPolModel(await readTextEvidence(inputs)),
        ),
      );
    },
  },
};

export type LearnerName = keyof typeof LEARNERS;

export function learnerNamed(name: string): (typeof LEARNERS)[LearnerName] {
  if (Object.hasOwn(LEARNERS, name)) return LEARNERS[name as LearnerName];
  throw new TagloomError("usage", `The learner must be ${Object.keys(LEARNERS).join(" or ")}, not "${name}".`);
}

export function labelledConcepts({ all }: Concepts): Ontology["concepts"] {
  return all.map(({ iri, label, altLabels }) => ({ iri, labels: [label, ...altLabels] }));
}

/** The given edges as the learners take them. A rejected term that is no concept is known by its label. */
export function ontologyOf(concepts: Ontology["concepts"], { edges, rejected }: GivenEdges): Ontology {
  const iris = new Set(concepts.map(({ iri }) => iri));
  let byKey: Map<string, string> | undefined;
  const nodeOf = (iri: string, label: string): string => {
    if (iris.has(iri)) return iri;
    byKey ??= conceptsByKey(concepts);
    return byKey.get(termKey(label)) ?? termId(termKey(label));
  };
  return {
    concepts,
    edges,
    accepted: edges.filter(({ origin }) => origin === "decision" || origin === "agent"),
    rejected: rejected.map((pair) => ({
      child: nodeOf(pair.child, pair.childLabel),
      parent: nodeOf(pair.parent, pair.parentLabel),
    })),
  };
}

/** The term keys of what a person said is no concept. Reads REPLAY_GRAPHS. */
export async function readDismissedTerms(graphs: Graphs): Promise<Set<string>> {
  const verdicts = new Map(
    (await readReplay(graphs)).ofType("concept").map(({ concept, verdict }) => [termKey(concept.label), verdict]),
  );
  return new Set([...verdicts].flatMap(([key, verdict]) => (verdict === "reject" ? [key] : [])));
}

/** The term keys of the APIs' names. An API is tagged with concepts and does not become one. Reads "catalogue". */
export function readApiNames(graphs: Graphs): Promise<Set<string>> {
  return graphs.remember(
    "api-names",
    { reads: ["catalogue"], persist: true },
    async (inputs) => new Set((await readApis(inputs)).map((api) => termKey(apiLabel(api).replace(/ API$/, "")))),
  );
}
