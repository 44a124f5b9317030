import { contentStems } from "../text/content-stems.js";
import { labelKey } from "../text/label-key.js";
import { type ContextFit, type Domain, fitOf, type LinkContext } from "./context.js";
import type { LinkTarget, NameMatch } from "./link.js";
import type { LINK_WEIGHTS } from "./link-weights.js";
import type { ConceptName, NameKind } from "./names.js";
import type { LinkProfile } from "./profile.js";
import { splitTitle } from "./titles.js";

/** How strongly each signal speaks for a target. Its log-odds against "none of these" are their weighted sum. */
export type LinkSignals = Partial<LinkWeights>;
export type LinkWeights = Record<keyof typeof LINK_WEIGHTS, number>;

const FEW_ALIASES = 3;

export interface LinkQuestion {
  profile: LinkProfile;
  names: ConceptName[];
  /** Most names are guesses that no title bears out, which need none. */
  context(): LinkContext;
  domain: Domain;
  weights: LinkWeights;
}

/** What is known of a resource apart from its words. */
export interface TargetStanding {
  signals: LinkSignals;
  /** Why it is likely to be meant. A description without shared words is then no objection. */
  expected?: string;
}

export interface Weighed {
  candidate: LinkTarget;
  kind: NameKind;
  signals: LinkSignals;
  weight: number;
  reason: string;
  /** Senses with one meaning, such as two spellings of a title, are no rivals. */
  meaning: string;
}

const ROUTE_REASONS: Record<NameMatch["route"], string> = {
  title: "is its name",
  alias: "is one of its aliases",
  redirect: "redirects to it",
  disambiguation: "has it among its senses",
};

const hasAcronym = (text: string): boolean => /(?<![\p{L}\d])\p{Lu}{2,}s?(?![\p{L}\d])/u.test(text);
const listed = ({ shared }: ContextFit): string => shared.slice(0, 4).join(", ");
const saturated = (amount: number): number => 1 - Math.exp(-amount);
const strengthOf = ({ evidence }: ContextFit): number => saturated(evidence / 3);

/** Weighs one way from a name to a resource. A guessed name that the title does not bear out is no way at all. */
export function weigh(
  question: LinkQuestion,
  name: ConceptName,
  match: NameMatch,
  standing: TargetStanding,
): Weighed | undefined {
  const { profile, domain } = question;
  const { candidate, route } = match;
  const distinction = distinctionOf(name, match);
  if (distinction === undefined) return undefined;
  const context = question.context();
  const own = contentStems(`${splitTitle(profile.label).name} ${name.text}`);
  const title = fitOf(distinction, context, domain, route === "disambiguation" ? own : []);
  const about = [candidate.description, ...candidate.classes.map(({ label }) => label)].join(" ");
  const description = fitOf(about, context, domain, own);
  const clash = standing.expected ? 0 : clashOf(description, context);

  const signals: LinkSignals = {
    ...standing.signals,
    ...nameSignals(profile, name, match),
    ...(distinction && qualifierSignals(profile, title, description, standing)),
    // Any description shares a word or two by chance, which must not lift it above a title that has none.
    described: Number(description.size > 0 && !standing.expected),
    "description-fits": strengthOf(description),
    "description-clashes": clash,
  };
  let weight = 0;
  for (const signal in signals) {
    weight += question.weights[signal as keyof LinkWeights] * (signals[signal as keyof LinkWeights] ?? 0);
  }

  const reasons = [
    `"${splitTitle(match.name).name}" ${ROUTE_REASONS[route]}`,
    standing.expected,
    title.shared.length > 0 && `its title fits the context (${listed(title)})`,
    description.shared.length > 0 && `its description shares ${listed(description)}`,
    clash > 0.5 && "its description has little in common with the context",
  ];
  const meaning = (!distinction && sharedMeaning(name, match)) || candidate.iri;
  return { candidate, kind: name.kind, signals, weight, reason: reasons.filter(Boolean).join("; "), meaning };
}

/** The ways that all come to the same: a label's parts, a phrase's rewordings, and a bare title's spellings. */
function sharedMeaning({ kind }: ConceptName, { candidate, route }: NameMatch): string | undefined {
  if (kind === "part" || kind === "reworded") return kind;
  return (kind === "label" || kind === "full-form") && route === "title" && !candidate.description
    ? "label"
    : undefined;
}

/** The words that set a title apart from the name: a qualifier, or those of a longer title. Empty when none do. */
function distinctionOf(
  { kind, difference = "" }: ConceptName,
  { candidate, route, name }: NameMatch,
): string | undefined {
  const title = splitTitle(candidate.title);
  const words = route === "disambiguation" ? (title.qualifier ?? title.name) : splitTitle(name).qualifier;
  switch (kind) {
    case "shortened": {
      if (!words) return undefined;
      const [supplied, omitted] = [contentStems(words), contentStems(difference)];
      return 2 * omitted.filter((each) => supplied.includes(each)).length > omitted.length ? "" : undefined;
    }
    case "stripped":
      return words;
    case "extended":
      return words ? undefined : difference;
    default:
      return words ?? "";
  }
}

function nameSignals(profile: LinkProfile, name: ConceptName, { route, name: spelling }: NameMatch): LinkSignals {
  const theirs = splitTitle(spelling).name;
  // "AIDS" is not "Aids". A name in lower case says nothing either way, unless it is an alias too short for a word.
  const isShortAlias = name.kind === "alias" && name.key.length <= 3;
  const isCased = isShortAlias || /\p{Lu}/u.test(name.text);
  return {
    [name.kind]: 1,
    "their-alias": Number(route === "alias"),
    "listed-sense": Number(route === "disambiguation"),
    // Titles are singular as a rule, so one in the plural often means something else: "Customs", "Windows".
    [route === "alias" ? "pluralised-alias" : "pluralised"]: Number(name.pluralised),
    "same-spelling": Number(name.text.slice(1) === theirs.slice(1)),
    "other-case": Number(isCased && (isShortAlias || hasAcronym(name.text)) !== hasAcronym(theirs)),
    "alias-backed": Number(name.kind === "alias" && isBacked(name, profile)),
  };
}

/** A long list of aliases holds related terms too. Those that repeat the label or the definition are likelier names. */
function isBacked({ text, key }: ConceptName, { label, aliases, definition = "" }: LinkProfile): boolean {
  if (aliases.length <= FEW_ALIASES) return true;
  const known = contentStems(`${label} ${definition}`);
  const stems = contentStems(text);
  return key.includes(labelKey(label)) || (stems.length > 0 && stems.every((each) => known.includes(each)));
}

/** A title with a qualifier is not the usual meaning of its name, until something speaks for it. */
function qualifierSignals(
  { isTag }: LinkProfile,
  title: ContextFit,
  description: ContextFit,
  standing: TargetStanding,
): LinkSignals {
  if (standing.expected) return { "expected-qualified": 1 - title.coverage };
  return {
    qualified: 1,
    "qualifier-fits": Math.max(title.coverage, strengthOf(description)),
    // APIs are about everything, so a tag's setting says less: "Wine" is the drink there, and not the software.
    [isTag ? "qualifier-typical-of-tag" : "qualifier-typical"]: title.typicality,
  };
}

/** From 0 to 1. Having no word in common counts only where both sides say enough that some were to be expected. */
function clashOf({ size, evidence, typicality }: ContextFit, context: LinkContext): number {
  return saturated(size / 5) * saturated(context.size / 3) * Math.exp(-2 * evidence) * (1 - typicality);
}
