import { groupBy, unique } from "../../collections.js";
import { TagloomError } from "../../errors.js";
import { type FieldRole, type InputFile, NotACatalogue } from "../input-file.js";
import { type Fields, isBlank, isFields, type KeyPath, textAt, valueAt } from "../values.js";
import { detailNames, fieldKey, rankOfName, roles } from "./field-names.js";

/** The keys that lead from a row to one of its fields. */
export type FieldPath = string[];

export interface FieldChoice {
  taken: Record<FieldRole, FieldPath[]>;
  passedOver: Partial<Record<FieldRole, string[]>>;
}

/** Keys under which JSON:API, Airtable, Elasticsearch and the like keep a record's real fields. */
export const wrapperKeys = ["attributes", "fields", "metadata", "properties", "info", "_source", "node", "api", "data"];

/** The file does not settle which field plays a role. A form can offer the candidates. */
export class AmbiguousField extends TagloomError {
  constructor(
    file: InputFile,
    readonly role: FieldRole,
    readonly candidates: string[],
    readonly columns: string[],
  ) {
    const choices = `${quoted(candidates)}. Choose with --${role}-field, or give --${role}-field "" for none.`;
    super("input", `${file.name}: cannot tell which field holds the ${role}. Candidates: ${choices}`);
  }
}

export function quoted(names: string[]): string {
  const shown = names.slice(0, 30).map((name) => JSON.stringify(name.slice(0, 80)));
  return shown.join(", ") + (names.length > shown.length ? ", …" : "");
}

export function nameOfField(path: KeyPath): string {
  return path.join(".");
}

/** Gives each role its fields: the user's choice, or else those with the most usual name. */
export function chooseFields(rows: Fields[], columns: string[], file: InputFile): FieldChoice {
  const paths = [...columns.map((column) => [column]), ...wrappedPaths(rows, columns)];
  const given = new Map(roles.map((role) => [role, givenFields(role, rows, paths, file)]));
  const claimed = new Set([...given.values()].flatMap((fields) => fields ?? []).map(nameOfField));
  const free = paths.filter((path) => !claimed.has(nameOfField(path)));
  const ranked = new Map(roles.map((role) => [role, given.get(role) ? [] : byRank(role, free, rows)]));
  const fieldsFor = (role: FieldRole): FieldPath[] => given.get(role) ?? ranked.get(role)?.[0] ?? [];
  const taken = Object.fromEntries(roles.map((role) => [role, fieldsFor(role)])) as FieldChoice["taken"];

  const has = (role: FieldRole): boolean => taken[role].length > 0;
  const isIdentified =
    has("name") || has("id") || has("url") || columns.some((name) => detailNames.endpoints.test(fieldKey(name)));
  const looksLikeCatalogue = has("description") ? isIdentified || has("tags") : has("name") && has("tags");
  if (file.isDiscovered && !looksLikeCatalogue) throw notACatalogue(file, columns);

  const passedOver: FieldChoice["passedOver"] = {};
  for (const role of roles) {
    const [best = [], ...others] = ranked.get(role) ?? [];
    if (role !== "tags" && disagree(best, rows)) throw new AmbiguousField(file, role, best.map(nameOfField), columns);
    if (others.length > 0) passedOver[role] = others.flat().map(nameOfField);
  }
  if (!has("description") && !given.get("description")) {
    const used = new Set(Object.values(taken).flat().map(nameOfField));
    const prose = free.filter((path) => !used.has(nameOfField(path)) && holdsProse(path, rows));
    if (prose.length > 0) throw new AmbiguousField(file, "description", prose.map(nameOfField), columns);
  }
  if (!has("description") && !has("name") && !(isIdentified && has("tags"))) throw notACatalogue(file, columns);
  return { taken, passedOver };
}

function notACatalogue(file: InputFile, columns: string[]): NotACatalogue {
  const advice = "Name them with --name-field, --description-field and --tags-field.";
  return new NotACatalogue(file, `found no name or description among the fields ${quoted(columns)}. ${advice}`);
}

function wrappedPaths(rows: Fields[], columns: string[]): FieldPath[] {
  return columns
    .filter((column) => wrapperKeys.includes(column))
    .flatMap((wrapper) => {
      const keys = rows.flatMap((row) => (isFields(row[wrapper]) ? Object.keys(row[wrapper]) : []));
      return unique(keys).map((key) => [wrapper, key]);
    });
}

function givenFields(role: FieldRole, rows: Fields[], paths: FieldPath[], file: InputFile): FieldPath[] | undefined {
  const given = file.options.fields?.[role];
  if (given === undefined) return undefined;
  const find = (name: string): FieldPath | undefined =>
    paths.find((path) => nameOfField(path) === name) ??
    paths.find((path) => fieldKey(nameOfField(path)) === fieldKey(name)) ??
    (rows.some((row) => valueAt(row, ...name.split(".")) !== undefined) ? name.split(".") : undefined);
  const names = [given].flat().filter(Boolean);
  return names
    .flatMap((name) => (role === "tags" && !find(name) ? name.split(",") : [name]))
    .map((name) => {
      const path = find(name);
      if (path) return path;
      const fields = quoted(paths.map(nameOfField));
      throw new NotACatalogue(file, `--${role}-field: there is no field "${name}". The fields are ${fields}.`);
    });
}

/** The fields with a usual name for the role, in groups from best to worst. Empty fields come last. */
function byRank(role: FieldRole, paths: FieldPath[], rows: Fields[]): FieldPath[][] {
  const areTitled = (): boolean =>
    paths.some((path) => rankOfName(path[path.length - 1], "name") === 1 && rows.some((row) => textAt(row, ...path)));
  const scored = paths.flatMap((path) => {
    const rank = rankOfName(path[path.length - 1], role);
    if (rank === undefined) return [];
    const isWrapper = path.length === 1 && paths.some((other) => other.length > 1 && other[0] === path[0]);
    if (isWrapper) return [];
    if (role === "tags") return [{ path, score: 0 }];
    const isEmpty = rows.every((row) => isBlank(valueAt(row, ...path)));
    // CKAN's "name" is the end of an address, and yields to its "title".
    const isSlug =
      role === "name" && rank === 0 && rows.every((row) => /^[a-z\d_.-]*$/.test(textAt(row, ...path) ?? ""));
    return [{ path, score: (isEmpty ? 100 : 0) + 2 * (isSlug && areTitled() ? 1.75 : rank) + path.length }];
  });
  scored.sort((first, second) => first.score - second.score);
  return [...groupBy(scored, ({ score }) => score).values()].map((group) => group.map(({ path }) => path));
}

/** Fields such as "Name" and "name" can share a role as long as no row gives them different values. */
function disagree(paths: FieldPath[], rows: Fields[]): boolean {
  return paths.length > 1 && rows.some((row) => unique(paths.flatMap((path) => textAt(row, ...path) ?? [])).length > 1);
}

function holdsProse(path: FieldPath, rows: Fields[]): boolean {
  const texts = rows.flatMap((row) => textAt(row, ...path) ?? []);
  const sentences = texts.filter((text) => text.split(/\s+/, 4).length === 4 || /\p{Lo}{10}/u.test(text));
  return sentences.length > 0 && sentences.length >= texts.length / 2;
}
