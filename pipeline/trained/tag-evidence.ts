import { groupBy, unique } from "../collections.js";
import { readApis, readTaggedApis } from "../graphs/apis.js";
import { readConcepts } from "../graphs/concepts.js";
import { readSourceDocuments } from "../graphs/documents.js";
import { readSpellings } from "../graphs/spellings.js";
import { readVocabulary } from "../graphs/vocabularies.js";
import { finalTable, type PairTable, type SignalWeights } from "../learner/pair-table.js";
import type { KnownConcept } from "../learner/signals/numbered-concepts.js";
import type { TagEvidenceInput } from "../learner/signals/tag-evidence.js";
import { WEIGHTS } from "../learner/weights.js";
import { isAsserted, type Link } from "../linking/link.js";
import { shortHash } from "../rdf/iris.js";
import type { Graphs } from "../store/graphs.js";
import { Hierarchy } from "../taxonomy/hierarchy.js";
import { displayLabel } from "../taxonomy/vocabulary.js";
import { apisWith } from "../text/word-profiles.js";
import { UNDECIDED } from "./proposal-inputs.js";
import { readWordSpace, readWordVectors } from "./word-profiles.js";

/** Whether the concepts of a curated hierarchy that no API has can be parents. They may be very many. */
export type EvidenceScope = "in use" | "all";

/** Candidate pairs, and the weights that fit the kind of input that they come from. */
export interface WeighedPairs {
  table: PairTable;
  weights: SignalWeights;
}

/** The published links will not do: a merge or a drop changes them, and would then move edges that nobody touched. */
async function linksBeforeDecisions(
  graphs: Graphs,
  concepts: { iri: string; labels: string[]; definition?: string }[],
  taggings: string[][],
): Promise<Link[]> {
  if (!graphs.settings.references && !graphs.has("dbpedia") && !graphs.has("reference")) return [];
  const [{ readLinkQuestions }, { buildProfiles }, { proposeLinks }] = await Promise.all([
    import("../graphs/link-sources.js"),
    import("../linking/build-profiles.js"),
    import("../linking/propose-links.js"),
  ]);
  const profiles = buildProfiles(
    concepts.map(({ iri, labels: [label, ...altLabels], definition }) => ({ iri, label, altLabels, definition })),
    { taggings, vectors: await readWordVectors(graphs), edges: [], topicWords: new Map() },
  );
  const questions = await readLinkQuestions(graphs, profiles);
  return proposeLinks(questions.concepts, questions.lookups).filter(isAsserted);
}

/** The ontology's concepts and the catalogue's tags, as they are before any decision. */
async function undecidedConcepts(graphs: Graphs, scope: EvidenceScope): Promise<KnownConcept[]> {
  const [{ terms, edges }, { groups }, apis] = await Promise.all([
    readVocabulary(graphs, "ontology"),
    readSpellings(graphs),
    readApis(graphs),
  ]);
  const spellingsOf = new Map(groups.map(({ iri, spellings }) => [iri, spellings]));
  const groupOf = new Map(groups.flatMap(({ iri, spellings }) => spellings.map((tag) => [tag, iri])));
  const [listed, placed] = [new Set(terms.map(({ iri }) => iri)), new Set(edges.map(({ child }) => child))];
  const named = [
    ...terms
      .filter(({ iri }) => scope === "all" || spellingsOf.has(iri))
      .map(({ iri, labels, definitions }) => ({
        iri,
        labels: unique([displayLabel(labels), ...labels].map(({ text }) => text).concat(spellingsOf.get(iri) ?? [])),
        definition: definitions[0]?.text,
      })),
    ...groups.flatMap(({ iri, spellings }) => (listed.has(iri) ? [] : { iri, labels: spellings, definition: "" })),
  ];
  const taggings = apis.map(({ tags }) => unique(tags.flatMap((tag) => groupOf.get(tag) ?? [])));
  const rows = apisWith(
    named.map(({ iri }) => iri),
    taggings,
  );
  // Most free tags are on one API, and the bundled index knows few of those.
  const isImported = graphs.has("dbpedia") || graphs.has("reference");
  const worthLinking = named.filter(
    ({ iri }, at) => rows[at].length > 1 || (rows[at].length > 0 ? isImported : !placed.has(iri)),
  );
  const linksOf = groupBy(await linksBeforeDecisions(graphs, worthLinking, taggings), ({ concept }) => concept);
  return named.map(({ iri, labels, definition }, at) => {
    const own = linksOf.get(iri) ?? [];
    return {
      iri,
      labels,
      apis: rows[at],
      gloss: [definition, ...own.flatMap(({ target }) => [target.title, target.description])].join(" ").trim(),
      classes: own.flatMap(({ target, score = 1 }) => target.classes.map(({ label }) => ({ label, score }))),
      onlyParent: placed.has(iri),
      onlyChild: graphs.settings.closedVocabulary && !listed.has(iri),
    };
  });
}

export function readUndecidedConcepts(graphs: Graphs, scope: EvidenceScope): Promise<KnownConcept[]> {
  return graphs.remember(`undecided-concepts ${scope}`, { ...UNDECIDED, persist: true }, (own) =>
    undecidedConcepts(own, scope),
  );
}

/** All that `tagEvidence` takes. Reads TAG_EVIDENCE_INPUTS. */
export async function readTagEvidenceInput(graphs: Graphs, scope: EvidenceScope): Promise<TagEvidenceInput> {
  const [{ openWordNet }, { bundledClasses }, reference] = await Promise.all([
    import("../taxonomy/references/wordnet.js"),
    import("../taxonomy/references/classes.js"),
    readVocabulary(graphs, "reference"),
  ]);
  const hierarchy = new Hierarchy(reference.edges);
  return {
    concepts: await readUndecidedConcepts(graphs, scope),
    texts: (await readApis(graphs)).map(({ name = "", description }) => `${name}\n${description}`),
    vectors: await readWordVectors(graphs),
    space: await readWordSpace(graphs),
    documents: (await readSourceDocuments(graphs)).map(({ text }) => text),
    imported: reference.terms.map(({ iri, labels }) => ({
      iri,
      labels: labels.map(({ text }) => text),
      parents: hierarchy.parents(iri),
    })),
    bundled: graphs.settings.references ? { wordNet: openWordNet(), classes: bundledClasses() } : undefined,
  };
}

/** With `added`, only those concepts are children. */
export function tableOf(graphs: Graphs, scope: EvidenceScope, added?: KnownConcept[]): Promise<WeighedPairs> {
  const inputs = { ...UNDECIDED, key: added && shortHash(JSON.stringify(added)), persist: true };
  return graphs.remember(`tag-evidence ${scope}${added ? " added" : ""}`, inputs, async (own) => {
    const { tagEvidence } = await import("../learner/signals/tag-evidence.js");
    const input = await readTagEvidenceInput(own, scope);
    if (added) input.concepts = [...input.concepts.map((concept) => ({ ...concept, onlyParent: true })), ...added];
    const isList = input.concepts.every(({ apis }) => apis.length === 0);
    const weights = WEIGHTS[input.bundled ? (isList ? "lists" : "tags") : "tagsWithoutReferences"];
    return { table: finalTable(tagEvidence(input), weights), weights: weights.final };
  });
}

/**
 * The candidate parents of every tag and imported concept, and in a second table those of the concepts that only
 * decisions put on APIs. Reads TAG_EVIDENCE_INPUTS.
 */
export async function readTagEvidence(graphs: Graphs, wanted: EvidenceScope): Promise<WeighedPairs[]> {
  const scope = (await readVocabulary(graphs, "ontology")).edges.length > 0 ? wanted : "all";
  const made = (await readConcepts(graphs)).all.filter(({ origin, tags }) => origin === "decision" && !tags.length);
  const apis = made.length > 0 ? await readTaggedApis(graphs) : [];
  const rows = apisWith(
    made.map(({ iri }) => iri),
    apis.map(({ concepts }) => concepts),
  );
  const added = made
    .map(({ iri, label, altLabels }, at) => ({ iri, labels: [label, ...altLabels], apis: rows[at] }))
    .filter((concept) => concept.apis.length > 0);
  return [await tableOf(graphs, scope), ...(added.length > 0 ? [await tableOf(graphs, scope, added)] : [])];
}
