import { groupBy, unique } from "../collections.js";
import { labelKey } from "../text/label-key.js";
import { type ApiRecord, addressOf } from "./record.js";

/** What tells one API from another. `id` is the user's own. */
type Listing = Pick<ApiRecord, "id" | "name" | "description" | "url" | "endpoints">;

type Trait = "id" | "name" | "description" | "url";

const traitOf = (listing: Listing, trait: Trait): string | undefined =>
  trait === "url" ? addressOf(listing) : listing[trait];

/** An id such as "17" or "api-3" is a counter, which unrelated catalogues share by chance. */
const counter = /^(?:\D{0,12}\d{1,9}|.{1,2})$/;

const bareName = ({ name = "" }: Listing): string => labelKey(name.replace(/\s+API$/i, ""));

/** Whether two listings from different files are one API. Nothing but a shared identifier can make them so. */
export function sharesIdentifier(first: Listing, second: Listing): boolean {
  if (first.id === undefined || first.id !== second.id) return false;
  if (!counter.test(first.id)) return true;
  if (first.name && second.name) return bareName(first) === bareName(second);
  return (["url", "description"] as const).some(
    (trait) => traitOf(first, trait) && traitOf(first, trait) === traitOf(second, trait),
  );
}

/** Keys to index listings by: any two that share an identifier share one of these. */
export function identifierKeys(listing: Listing): string[] {
  const { id, description } = listing;
  if (id === undefined || !counter.test(id)) return id === undefined ? [] : [id];
  return [bareName(listing), addressOf(listing), description].flatMap((part) => (part ? `${id}\0${part}` : []));
}

/** Keys that a listing shares with its copy in another week's file, even if it has no id. */
export function likenessKeys(listing: Listing): string[] {
  const { name, description } = listing;
  const parts = [description, name && addressOf(listing)].filter(Boolean);
  return (parts.length > 0 || !name ? parts : [""]).map((part) => `\0${name ?? ""}\0${part}`);
}

/** One listing that says all that two do: the first one's name, the fuller description and the tags of both. */
export function merged<Merged extends ApiRecord>(first: Merged, other: Merged): Merged {
  const description = other.description.length > first.description.length ? other.description : first.description;
  const statements = first.tagStatements &&
    other.tagStatements && { tagStatements: [...first.tagStatements, ...other.tagStatements] };
  const stated = Object.fromEntries(Object.entries(first).filter(([, value]) => value !== undefined));
  return { ...other, ...stated, description, tags: unique([...first.tags, ...other.tags]), ...statements };
}

type Clue = Trait[];

/** From the surest sign that two rows are the same API a week apart, to the weakest. */
const exactClues: Clue[] = [
  ["id", "name"],
  ["id"],
  ["name", "url", "description"],
  ["name", "url"],
  ["name", "description"],
];
/** These follow an API through a change of name, and count only where no other row shares them. */
const renameClues: Clue[] = [["url", "description"], ["description"], ["url"]];
const mostNamesakesCompared = 100;

/** Pairs each row of a new import with its row in the last one. Rows with different ids are never paired. */
export function matchListings<Old extends Listing, New extends Listing>(before: Old[], after: New[]): Map<New, Old> {
  const pairs = new Map<New, Old>();
  const paired = new Set<Old>();
  const pair = (row: New, old: Old): void => {
    const idsDiffer = row.id !== undefined && old.id !== undefined && row.id !== old.id;
    if (idsDiffer || pairs.has(row) || paired.has(old)) return;
    pairs.set(row, old);
    paired.add(old);
  };
  const pairBy = (clue: Clue, olds: Old[], rows: New[], choose: (olds: Old[], rows: New[]) => [New, Old][]): void => {
    const keyOf = (listing: Listing): string => clue.map((trait) => traitOf(listing, trait) ?? "").join("\0");
    const hasClue = (listing: Listing): boolean => clue.every((trait) => traitOf(listing, trait)) || clue.length === 3;
    const oldGroups = groupBy(olds.filter(hasClue), keyOf);
    for (const [key, group] of groupBy(rows.filter(hasClue), keyOf)) {
      for (const [row, old] of choose(oldGroups.get(key) ?? [], group)) pair(row, old);
    }
  };
  const leftOver = (): [Old[], New[]] => [
    before.filter((old) => !paired.has(old)),
    after.filter((row) => !pairs.has(row)),
  ];

  if (before.length === 0) return pairs;
  for (const clue of [...exactClues, ["name"] as Clue]) pairBy(clue, ...leftOver(), mostAlikeFirst);
  if (paired.size === before.length || pairs.size === after.length) return pairs;
  for (const clue of renameClues) {
    pairBy(clue, before, after, (olds, rows) => (olds.length === 1 && rows.length === 1 ? [[rows[0], olds[0]]] : []));
  }
  return pairs;
}

/** Namesakes are told apart by the words that their descriptions and tags share; a crowd of them, by order. */
function mostAlikeFirst<Old extends Listing, New extends Listing>(olds: Old[], rows: New[]): [New, Old][] {
  const sizes = [olds.length, rows.length];
  if (Math.min(...sizes) === 0) return [];
  if (Math.max(...sizes) === 1 || Math.max(...sizes) > mostNamesakesCompared) {
    return rows.slice(0, olds.length).map((row, index) => [row, olds[index]]);
  }
  const wordsOf = ({ description, tags = [] }: Listing & { tags?: string[] }): Set<string> =>
    new Set([...description.toLowerCase().split(/\s+/, 200), ...tags]);
  const oldWords = olds.map(wordsOf);
  const scored = rows.flatMap((row) => {
    const words = [...wordsOf(row)];
    return olds.map((old, index) => {
      const shared = words.filter((word) => oldWords[index].has(word)).length;
      return { row, old, overlap: shared / (words.length + oldWords[index].size - shared) };
    });
  });
  return scored.sort((first, second) => second.overlap - first.overlap).map(({ row, old }) => [row, old]);
}
