import { groupBy, obtain, unique } from "../collections.js";
import { conceptIri } from "../rdf/iris.js";
import { asciiTag } from "../text/ascii-tag.js";
import { labelKey } from "../text/label-key.js";
import type { WordedApi } from "../text/word-profiles.js";

/** The IRIs minted for tags so far, which lets a concept keep its IRI while its spellings come and go. */
export interface Register {
  /** The IRI minted for a label key. It never changes. */
  minted: Map<string, string>;
  /** The concept that a label key last belonged to. */
  last: Map<string, string>;
  /** By concept: its commonest spelling when it was last seen, and a few of the APIs that had it. */
  seen: Map<string, { spelling?: string; apis: string[] }>;
}

export interface SpellingGroup {
  /** Commonest first. */
  spellings: string[];
  /** Set beforehand when the group belongs to an ontology's concept. */
  iri?: string;
}

/**
 * Gives each group an IRI and updates the register. A group keeps the IRI that its commonest known spelling last had,
 * unless that IRI was minted for a spelling which is now in another group. A new IRI is never a `reserved` one.
 */
export function assignIris(
  groups: SpellingGroup[],
  register: Register,
  base: string,
  reserved: ReadonlySet<string> = new Set(),
): Required<SpellingGroup>[] {
  const keysOf = ({ spellings }: SpellingGroup) => unique(spellings.map(labelKey));
  const groupOfKey = new Map(groups.flatMap((group) => keysOf(group).map((key) => [key, group] as const)));
  const founders = new Map([...register.minted].map(([key, iri]) => [iri, key]));
  const taken = new Set<string>();
  return groups.map((group) => {
    const keys = keysOf(group);
    const isFree = (iri: string) => {
      const founder = founders.get(iri);
      return founder !== undefined && !taken.has(iri) && (groupOfKey.get(founder) ?? group) === group;
    };
    const earlier = [...keys.map((key) => register.last.get(key)), ...keys.map((key) => register.minted.get(key))];
    let iri = group.iri ?? earlier.find((candidate) => candidate !== undefined && isFree(candidate));
    if (!iri) {
      iri = conceptIri(base, group.spellings[0]);
      while (reserved.has(iri)) iri += "_tag";
      register.minted.set(keys[0], iri);
    }
    taken.add(iri);
    for (const key of keys) register.last.set(key, iri);
    // Backstage files can only have a name in their own form, so their number must not rename the concept.
    const name = register.seen.get(iri)?.spelling ?? "";
    const keepsName = group.spellings.includes(name, 1) && asciiTag(name) === group.spellings[0];
    return { spellings: keepsName ? unique([name, ...group.spellings]) : group.spellings, iri };
  });
}

type ListedApi = WordedApi & { iri: string };

const APIS_REMEMBERED = 4;
/** So many other APIs show which words are common. */
const BACKGROUND_APIS = 500;

export function rememberUses(register: Register, groups: Required<SpellingGroup>[], apis: readonly ListedApi[]): void {
  const users = new Map<string, string[]>();
  for (const { iri, tags } of apis) for (const tag of tags) obtain(users, tag, () => []).push(iri);
  for (const { iri, spellings } of groups) {
    register.seen.set(iri, { spelling: spellings[0], apis: users.get(spellings[0])?.slice(0, APIS_REMEMBERED) ?? [] });
  }
}

/**
 * Registers a new tag as a spelling of a concept that has lost all its tags, if `group` would merge the two in a
 * catalogue that had both: this one, with the APIs that had the old tag as they were.
 */
export function followRespellings(
  groups: SpellingGroup[],
  register: Register,
  apis: readonly ListedApi[],
  group: (apis: WordedApi[]) => string[][],
): void {
  const formerIris = ({ spellings }: SpellingGroup) =>
    spellings.flatMap((tag) => register.last.get(labelKey(tag)) ?? []);
  const claimed = new Set(groups.flatMap(formerIris));
  const fresh = new Set(groups.flatMap((each) => (each.iri || formerIris(each).length ? [] : each.spellings)));
  const lost = new Map<string, string>();
  for (const [key, iri] of register.minted) {
    if (!claimed.has(iri) && register.last.get(key) === iri) lost.set(register.seen.get(iri)?.spelling ?? key, iri);
  }
  if (fresh.size === 0 || lost.size === 0) return;
  const byIri = new Map(apis.map((api) => [api.iri, api]));
  const before = [...lost].flatMap(([spelling, iri]) => {
    const users = register.seen.get(iri)?.apis.flatMap((api) => byIri.get(api) ?? []) ?? [];
    return (users.length ? users : [{ description: "" }]).map((api) => ({ ...api, tags: [spelling] }));
  });
  const now = apis
    .map((api) => ({ ...api, tags: api.tags.filter((tag) => fresh.has(tag)) }))
    .filter(({ tags }, place) => tags.length > 0 || place < BACKGROUND_APIS);
  for (const spellings of group([...before, ...now])) {
    const iri = spellings.map((spelling) => lost.get(spelling)).find(Boolean);
    for (const tag of spellings) if (iri && fresh.has(tag)) register.last.set(labelKey(tag), iri);
  }
}

/** For each minted IRI that no group has now, the IRI of the group that took over its spelling. */
export function successorsIn(register: Register, groups: Required<SpellingGroup>[]): Map<string, string> {
  const current = groupBy(groups, ({ iri }) => iri);
  const replaced = [...register.minted].map(([key, iri]) => [iri, register.last.get(key) ?? ""] as const);
  return new Map(replaced.filter(([iri, successor]) => !current.has(iri) && current.has(successor)));
}
