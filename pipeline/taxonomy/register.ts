import { groupBy, unique } from "../collections.js";
import { conceptIri } from "../rdf/iris.js";
import { labelKey } from "../text/label-key.js";

/** The IRIs minted for tags so far, which lets a concept keep its IRI while its spellings come and go. */
export interface Register {
  /** The IRI minted for a label key. It never changes. */
  minted: Map<string, string>;
  /** The concept that a label key last belonged to. */
  last: Map<string, string>;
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
    return { spellings: group.spellings, iri };
  });
}

/** For each minted IRI that no group has now, the IRI of the group that took over its spelling. */
export function successorsIn(register: Register, groups: Required<SpellingGroup>[]): Map<string, string> {
  const current = groupBy(groups, ({ iri }) => iri);
  const replaced = [...register.minted].map(([key, iri]) => [iri, register.last.get(key) ?? ""] as const);
  return new Map(replaced.filter(([iri, successor]) => !current.has(iri) && current.has(successor)));
}
