import { remembering, tally } from "../collections.js";
import { contentStems, stemsOfTerm } from "../text/content-stems.js";
import { tokenize } from "../text/tokens.js";
import type { LinkProfile } from "./profile.js";
import { splitTitle } from "./titles.js";

/** What every catalogue of APIs is about, however little its descriptions say. */
const SETTING_OF_APIS = "software computer computing programming web internet online data";
const NEIGHBOUR_WEIGHT = 0.7;
/** A topic word at this rank counts half as much as the first. */
const HALF_WEIGHT_RANK = 20;
/** A word in the context of this share of the concepts counts as half typical of them. */
const HALF_TYPICAL_SHARE = 0.03;

/** The stems around a concept, each with a weight up to 1. */
export type LinkContext = Map<string, number>;

export function contextOf({ label, aliases, definition = "", company }: LinkProfile): LinkContext {
  const { words, neighbours } = company();
  const context: LinkContext = new Map();
  const add = (stems: readonly string[], weight: number): void => {
    for (let at = 0; at < stems.length; at++)
      if (weight > (context.get(stems[at]) ?? 0)) context.set(stems[at], weight);
  };
  add(contentStems([definition, splitTitle(label).qualifier, ...aliases].join(" ")), 1);
  for (const neighbour of neighbours) add(stemsOfTerm(neighbour), NEIGHBOUR_WEIGHT);
  for (let rank = 0; rank < words.length; rank++)
    add(stemsOfTerm(words[rank]), HALF_WEIGHT_RANK / (HALF_WEIGHT_RANK + rank));
  // Every namesake repeats the name, so it tells none from another.
  for (const own of contentStems(splitTitle(label).name)) context.delete(own);
  return context;
}

/** How typical a stem is of the whole collection of concepts, from 0 to 1. */
export type Domain = (stem: string) => number;

export function domainOf(contexts: readonly LinkContext[], hasApis: boolean): Domain {
  const counts = tally(contexts.flatMap((context) => [...context.keys()]));
  const setting = new Set(hasApis ? contentStems(SETTING_OF_APIS) : []);
  const half = Math.max(2, HALF_TYPICAL_SHARE * contexts.length);
  return (each) => {
    const count = counts.get(each) ?? 0;
    return setting.has(each) ? 1 : count ** 2 / (count ** 2 + half ** 2);
  };
}

export interface ContextFit {
  /** The text's words that the concept's context has too, most telling first. */
  shared: string[];
  /** Their total weight, in which a word that the whole collection uses counts for less. */
  evidence: number;
  /** The share of the text's words that the context has. */
  coverage: number;
  /** The mean typicality of the text's words. */
  typicality: number;
  size: number;
}

const tellingStem = remembering((word) => (word.length > 1 && !/^\d+$/.test(word) && contentStems(word)[0]) || "");

export function fitOf(text: string, context: LinkContext, domain: Domain, ignored: readonly string[]): ContextFit {
  const words = new Map<string, string>();
  for (const word of text ? tokenize(text) : []) {
    const each = tellingStem(word);
    if (each) words.set(each, word);
  }
  for (const each of ignored) words.delete(each);
  const stems = [...words.keys()];
  const sum = (value: (each: string) => number): number => stems.reduce((total, each) => total + value(each), 0);
  const weightOf = (each: string): number => (context.get(each) ?? 0) * (1 - domain(each) / 2);
  const shared = stems.filter((each) => context.has(each)).sort((a, b) => weightOf(b) - weightOf(a));
  return {
    shared: shared.map((each) => words.get(each) ?? each),
    evidence: sum(weightOf),
    coverage: sum((each) => context.get(each) ?? 0) / (stems.length || 1),
    typicality: sum(domain) / (stems.length || 1),
    size: stems.length,
  };
}
