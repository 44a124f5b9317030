import { compareText, groupBy } from "../collections.js";
import { contentStems } from "../text/content-stems.js";
import { labelKey } from "../text/label-key.js";
import type { Candidate, Match } from "./candidates.js";
import { type Context, type Domain, type Fit, fitOf } from "./context.js";
import type { Name, NameKind } from "./names.js";
import type { Profile } from "./profile.js";
import { splitTitle } from "./titles.js";

// Each sense gets log-odds against "none of these", as a sum of the weights below. A softmax over the senses and
// "none" gives the score, so a close rival lowers it as much as weak evidence does.

const NAME_WEIGHTS: Record<NameKind, number> = {
  label: 2.5,
  "full-form": 3,
  part: 1.5,
  defined: 1,
  alias: -0.5,
  reworded: 0.3,
  extended: -0.5,
  shortened: 1,
  stripped: 0.5,
};
const FALLBACKS = new Set<NameKind>(["part", "alias", "reworded"]);
const SETTLED = 2;
const ROUTE_WEIGHTS: Record<Match["route"], number> = { title: 0, redirect: 0, alias: -1, disambiguation: -1 };
const SAME_SPELLING = 0.3;
/** Titles are singular as a rule, so one in the plural often means something else: "Customs", "Windows". */
const PLURALISED = -3;
const PLURALISED_ALIAS = -1;
const OTHER_CASE = -2;
const ALIAS_BACKED = 1;
/** A title with a qualifier is not the usual meaning of its name, until the qualifier fits. */
const QUALIFIED = -3.8;
const EXPECTED_QUALIFIED = -1.5;
const QUALIFIER_FITS = 5;
const QUALIFIER_TYPICAL = 5;
/** Any description shares a word or two by chance, which must not lift it above a title that has none. */
const DESCRIBED = -1;
const DESCRIPTION_FITS = 4;
const DESCRIPTION_CLASHES = -3;

export interface Sense {
  candidate: Candidate;
  score: number;
  reason: string;
}

export interface Question {
  profile: Profile;
  names: Name[];
  context: Context;
  domain: Domain;
}

/** What is known of a resource apart from its words. */
export interface Standing {
  weight: number;
  /** Why it is likely to be meant. A description without shared words is then no objection. */
  expected?: string;
}

interface Weighed {
  candidate: Candidate;
  kind: NameKind;
  weight: number;
  reasons: string[];
  /** Senses with one meaning, such as two spellings of a title, are no rivals. */
  meaning: string;
}

/** The senses that a concept's names can have, best first. Their scores leave room for "none of these". */
export function rankSenses(
  question: Question,
  matches: ReadonlyMap<string, Match[]>,
  standingOf: (candidate: Candidate) => Standing,
): Sense[] {
  const all = question.names.flatMap((name) =>
    (matches.get(name.key) ?? []).flatMap((match) => weigh(question, name, match, standingOf(match.candidate)) ?? []),
  );
  // The concept's other names are for when its label leads nowhere.
  const isSettled = all.some(({ kind, weight }) => kind === "label" && weight > SETTLED);
  const ways = all.filter(({ kind }) => !isSettled || !FALLBACKS.has(kind));
  ways.sort((a, b) => b.weight - a.weight || compareText(a.candidate.iri, b.candidate.iri));
  const bestOfEach = (some: Weighed[], keyOf: (way: Weighed) => string): Weighed[] =>
    [...groupBy(some, keyOf).values()].map(([best]) => best);
  const senses = bestOfEach(
    bestOfEach(ways, ({ candidate }) => candidate.iri),
    ({ meaning }) => meaning,
  );
  const total = senses.reduce((sum, { weight }) => sum + Math.exp(weight), 1);
  return senses.map(({ candidate, weight, reasons }) => ({
    candidate,
    score: Math.exp(weight) / total,
    reason: reasons.join("; "),
  }));
}

const ROUTE_REASONS: Record<Match["route"], string> = {
  title: "is its name",
  alias: "is one of its aliases",
  redirect: "redirects to it",
  disambiguation: "has it among its senses",
};

const isCapitals = (text: string): boolean => /^\p{Lu}{2,}s?$/u.test(text);
const listed = ({ shared }: Fit): string => shared.slice(0, 4).join(", ");
const saturated = (amount: number): number => 1 - Math.exp(-amount);

function nameWeight(profile: Profile, name: Name, { route, name: spelling }: Match): number {
  const theirs = splitTitle(spelling).name;
  let weight = NAME_WEIGHTS[name.kind] + ROUTE_WEIGHTS[route];
  if (name.pluralised) weight += route === "alias" ? PLURALISED_ALIAS : PLURALISED;
  if (name.text.slice(1) === theirs.slice(1)) weight += SAME_SPELLING;
  // "AIDS" is not "Aids". A name in lower case says nothing either way.
  if (/\p{Lu}/u.test(name.text) && isCapitals(name.text) !== isCapitals(theirs)) weight += OTHER_CASE;
  if (name.kind === "alias" && isBacked(name, profile)) weight += ALIAS_BACKED;
  return weight;
}

/** Aliases are often only related terms. One that repeats the label, or that the definition uses, is likelier a name. */
function isBacked({ text, key }: Name, { label, definition = "" }: Profile): boolean {
  const known = contentStems(`${label} ${definition}`);
  const stems = contentStems(text);
  return key.includes(labelKey(label)) || (stems.length > 0 && stems.every((each) => known.includes(each)));
}

function weigh(question: Question, name: Name, match: Match, standing: Standing): Weighed | undefined {
  const { profile, context, domain } = question;
  const { candidate, route } = match;
  const matched = splitTitle(match.name);
  const title = splitTitle(candidate.title);
  const label = splitTitle(profile.label).name;
  const reasons = [`"${matched.name}" ${ROUTE_REASONS[route]}`, ...(standing.expected ? [standing.expected] : [])];
  let weight = nameWeight(profile, name, match) + standing.weight;
  const own = contentStems(`${label} ${name.text}`);

  // What sets the title apart from the plain name: a qualifier, or the words of a longer title.
  let distinction = route === "disambiguation" ? (title.qualifier ?? title.name) : matched.qualifier;
  if (name.kind === "shortened") {
    const supplied = contentStems(distinction ?? "");
    const omitted = contentStems(name.difference ?? "");
    if (2 * omitted.filter((each) => supplied.includes(each)).length <= omitted.length) return undefined;
    distinction = undefined;
  } else if (name.kind === "stripped") {
    if (!distinction) return undefined;
  } else if (name.kind === "extended") {
    if (distinction) return undefined;
    distinction = name.difference;
  }
  if (distinction !== undefined) {
    const fit = fitOf(distinction, context, domain, route === "disambiguation" ? own : []);
    const support = QUALIFIED + QUALIFIER_FITS * fit.coverage + QUALIFIER_TYPICAL * fit.typicality;
    weight += standing.expected ? EXPECTED_QUALIFIED * (1 - fit.coverage) : support;
    if (fit.shared.length > 0) reasons.push(`its title fits the context (${listed(fit)})`);
  }

  const about = [candidate.description, ...candidate.classes.map((each) => each.label)].join(" ");
  const description = fitOf(about, context, domain, own);
  weight +=
    DESCRIPTION_FITS * saturated(description.evidence / 3) +
    (description.size > 0 && !standing.expected ? DESCRIBED : 0);
  if (description.shared.length > 0) reasons.push(`its description shares ${listed(description)}`);
  const clash = standing.expected ? 0 : clashOf(description, context);
  weight += DESCRIPTION_CLASHES * clash;
  if (clash > 0.5) reasons.push("its description has little in common with the context");

  const isPlain = route === "title" && !matched.qualifier && !candidate.description;
  const isOwnName = name.kind === "label" || name.kind === "full-form";
  const meaning = name.kind === "part" && !distinction ? "a part" : isPlain && isOwnName ? "itself" : candidate.iri;
  return { candidate, kind: name.kind, weight, reasons, meaning };
}

/** From 0 to 1. Having no word in common counts only where both sides say enough that some were to be expected. */
function clashOf({ size, evidence, typicality }: Fit, context: Context): number {
  return saturated(size / 5) * saturated(context.size / 3) * Math.exp(-2 * evidence) * (1 - typicality);
}
