import { evenSample, obtain } from "../collections.js";
import { labelKey } from "../text/label-key.js";
import { singular } from "../text/singular.js";
import { contextOf, domainOf, type LinkContext } from "./context.js";
import type { Link, LinkTarget, NameMatch } from "./link.js";
import { LINK_WEIGHTS } from "./link-weights.js";
import type { ConceptName } from "./names.js";
import type { LinkProfile } from "./profile.js";
import { rankSenses, type ScoredTarget } from "./senses.js";
import type { LinkQuestion, LinkWeights, TargetStanding } from "./signals.js";
import type { WiderName } from "./wider-names.js";

export interface NamedConcept {
  profile: LinkProfile;
  names: ConceptName[];
  wider?: WiderName[];
}

/** The candidates of every name key, in each body of resources. A concept gets one link at most to each. */
export interface Lookups {
  resources: Map<string, NameMatch[]>;
  /** Those of the resources that the starter index has. */
  starter: Set<string>;
  classes: Map<string, NameMatch[]>;
  references: Map<string, NameMatch[]>[];
}

export const isListedIn = ({ resources, classes, references }: Lookups, key: string): boolean =>
  resources.has(key) || classes.has(key) || references.some((matches) => matches.has(key));

/** Likelier than every other sense and "none" together. */
export const SURE = 0.5;
const WORTH_A_LOOK = 0.05;
const MOST_SHOWN = 3;
const CONCEPTS_FOR_DOMAIN = 1000;

const NEUTRAL: TargetStanding = { signals: {} };
const USUAL_SUBJECT: TargetStanding = { signals: { "in-starter-index": 1 }, expected: "it is in the starter index" };

/** The ontology's classes have few descriptions, and its "stream" is a river, so a class needs support. */
function standingOfClass({ title }: LinkTarget, resource?: ScoredTarget): TargetStanding {
  if (!resource || resource.score <= SURE) return { signals: { "class-unsupported": 1 } };
  const isSame = singular(labelKey(resource.candidate.title)) === singular(labelKey(title));
  return isSame
    ? { signals: { "class-of-resource": 1 }, expected: "the linked resource has the same name" }
    : { signals: { "class-beside-resource": 1 } };
}

function closeLinks(concept: string, senses: ScoredTarget[]): Link[] {
  return senses
    .slice(0, MOST_SHOWN)
    .filter(({ score }) => score >= WORTH_A_LOOK)
    .map(({ candidate: target, score, reason }) => {
      return { concept, target, relation: "close", status: score > SURE ? "machine-made" : "proposed", score, reason };
    });
}

/** Only ever a proposal: a wider word is often meant in another sense. */
function broadLink(concept: string, wider: WiderName[], matches: Map<string, NameMatch[]>): Link[] {
  const nearest = wider.find(({ key }) => matches.has(key));
  const target = nearest && matches.get(nearest.key)?.[0].candidate;
  if (!target) return [];
  const { score, reason } = nearest;
  return [{ concept, target, relation: "broad", status: "proposed", score, reason }];
}

/** Each concept that a source may know, as a question, with the DBpedia resources that it can mean, best first. */
export function rankResources(
  concepts: readonly NamedConcept[],
  lookups: Lookups,
  weights: LinkWeights = LINK_WEIGHTS,
): { question: LinkQuestion; wider: WiderName[]; resources: ScoredTarget[] }[] {
  const hasApis = concepts.some(({ profile }) => profile.isTag);
  const contexts = new Map<LinkProfile, LinkContext>();
  const contextFor = (profile: LinkProfile) => obtain(contexts, profile, () => contextOf(profile));
  const sample = evenSample(concepts, CONCEPTS_FOR_DOMAIN);
  const domain = domainOf(
    sample.map(({ profile }) => contextFor(profile)),
    hasApis,
  );
  const standingOf = ({ iri }: LinkTarget): TargetStanding =>
    hasApis && lookups.starter.has(iri) ? USUAL_SUBJECT : NEUTRAL;
  const isFound = ({ key }: { key: string }): boolean => isListedIn(lookups, key);
  return concepts.flatMap(({ profile, names: all, wider = [] }) => {
    const names = all.filter(isFound);
    if (names.length === 0 && !wider.some(isFound)) return [];
    const question = { profile, names, context: () => contextFor(profile), domain, weights };
    return { question, wider, resources: rankSenses(question, lookups.resources, standingOf) };
  });
}

/** Each concept's links and runners-up: to a DBpedia resource first, then to a class, then to each reference. */
export function proposeLinks(concepts: readonly NamedConcept[], lookups: Lookups): Link[] {
  return rankResources(concepts, lookups).flatMap(({ question, wider, resources }) => {
    const { profile } = question;
    const classes = rankSenses(question, lookups.classes, (candidate) => standingOfClass(candidate, resources[0]));
    const aligned = lookups.references.flatMap((matches) => {
      const senses = rankSenses(question, matches, () => NEUTRAL);
      return [
        ...closeLinks(profile.iri, senses),
        ...(senses[0]?.score > SURE ? [] : broadLink(profile.iri, wider, matches)),
      ];
    });
    return [...closeLinks(profile.iri, resources), ...closeLinks(profile.iri, classes), ...aligned].filter(
      ({ target: { iri } }, place, all) =>
        iri !== profile.iri && all.findIndex(({ target }) => target.iri === iri) === place,
    );
  });
}
