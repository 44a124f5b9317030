import { compareText, groupBy } from "../collections.js";
import type { Ruling } from "../decisions/decision.js";
import { readConcepts } from "../graphs/concepts.js";
import { readHierarchy } from "../graphs/edges.js";
import { readLinks } from "../graphs/links.js";
import { requireConcept } from "../graphs/tree.js";
import { inheritedLinks } from "../linking/inherited-links.js";
import { isAsserted, type Link } from "../linking/link.js";
import { namespaceOf } from "../linking/titles.js";
import { PREFIXES } from "../rdf/vocabulary.js";
import type { Graphs, Readable } from "../store/graphs.js";
import { readConceptUses } from "./taxonomy.js";

export interface LinkEntry extends Pick<Link, "concept" | "relation" | "status" | "score" | "reason"> {
  label: string;
  /** The APIs tagged with the concept. */
  apis: number;
  target: string;
  targetLabel: string;
  /** What the source says of the target. */
  description?: string;
  /** Whether queries and exports have it as a SKOS mapping. */
  published: boolean;
}

/** Every link, with runners-up and rejected ones; the most used concept first, and each concept's best link first. */
export async function links(project: Readable, { concept }: { concept?: string } = {}): Promise<LinkEntry[]> {
  const graphs = await project.read();
  const [concepts, all, uses] = await Promise.all([readConcepts(graphs), readLinks(graphs), readConceptUses(graphs)]);
  const hierarchy = await readHierarchy(graphs);
  const inherited = inheritedLinks(all, concepts.all, hierarchy);
  const only = concept === undefined ? undefined : (await requireConcept(graphs, concept)).iri;
  return [...all, ...inherited]
    .filter((link) => link.concept === (only ?? link.concept))
    .map((link) => ({
      ...link,
      label: concepts.labelOf(link.concept),
      apis: uses.get(link.concept) ?? 0,
      target: link.target.iri,
      targetLabel: link.target.title,
      description: link.target.description || undefined,
      published: isAsserted(link),
    }))
    .sort((a, b) => b.apis - a.apis || compareText(a.label, b.label) || compareText(a.concept, b.concept));
}

/** A verdict that names no relation is on the link as it was proposed, which may be to a wider term. */
export async function withProposedRelations(graphs: Graphs, rulings: Ruling[]): Promise<Ruling[]> {
  if (!rulings.some(({ type }) => type === "link")) return rulings;
  const relations = new Map((await links(graphs)).map((link) => [`${link.concept} ${link.target}`, link.relation]));
  return rulings.map((ruling) =>
    ruling.type === "link"
      ? { ...ruling, relation: ruling.relation ?? relations.get(`${ruling.concept} ${ruling.target}`) }
      : ruling,
  );
}

/** A link to a class mostly repeats the one to a resource. */
const CLASS_WORTH = 0.2;

/**
 * For each concept and vocabulary that no person has settled, the best undecided link. Those come first on which the
 * machine is least sure and the most APIs depend.
 */
export async function linksToReview(project: Readable): Promise<LinkEntry[]> {
  const questions = groupBy(await links(project), ({ concept, target }) => `${concept} ${namespaceOf(target)}`);
  const isUndecided = ({ status }: LinkEntry): boolean => status === "machine-made" || status === "proposed";
  const isSettled = (entry: LinkEntry): boolean => entry.published && !isUndecided(entry) && entry.relation !== "broad";
  const worth = ({ score = 0, apis, target }: LinkEntry): number =>
    score * (1 - score) * Math.log(2 + apis) * (target.startsWith(PREFIXES.dbo) ? CLASS_WORTH : 1);
  const isWorthAsking = (entries: LinkEntry[]) => (entry: LinkEntry) =>
    isUndecided(entry) && !(entry.relation === "broad" && entries.some(({ published }) => published));
  return [...questions.values()]
    .flatMap((entries) => (entries.some(isSettled) ? [] : (entries.find(isWorthAsking(entries)) ?? [])))
    .sort((a, b) => worth(b) - worth(a));
}
