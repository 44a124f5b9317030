import { unique } from "../../collections.js";
import { plainLabel } from "../plain-text.js";
import type { TagField, TagStatement } from "../record.js";
import { tagSlots } from "../rows/tag-values.js";
import { isFields, type KeyPath, labelOf, listOf, textAt, valueAt, valuesAt } from "../values.js";
import type { Retagging } from "../writing/tag-edits.js";

const verbs = "get post put patch delete head options trace query publish subscribe".split(" ");
const categoryKeys = ["x-apisguru-categories", "x-categories", "x-category", "x-tags", "x-keywords", "tags"];

/** The paths of the routes, operations and messages. With `all`, also those of callbacks and shared routes. */
export function operationPaths(specification: unknown, all = false): KeyPath[] {
  const under = (...path: KeyPath): KeyPath[] =>
    Object.keys(valueAt(specification, ...path) ?? {}).map((key) => [...path, key]);
  const routes = ["paths", "webhooks", "channels"].flatMap((key) => under(key));
  if (all)
    routes.push(
      ...under("components", "pathItems"),
      ...under("components", "callbacks").flatMap((path) => under(...path)),
    );
  const found: KeyPath[] = [];
  for (const route of routes) {
    const item = valueAt(specification, ...route);
    const operations = [
      ...verbs.filter((verb) => valueAt(item, verb)).map((verb) => [...route, verb]),
      ...under(...route, "additionalOperations"),
    ];
    found.push(route, ...operations);
    if (all)
      routes.push(...operations.flatMap((path) => under(...path, "callbacks")).flatMap((path) => under(...path)));
  }
  return [...found, ...under("operations"), ...under("components", "messages")];
}

/** No `$ref` is followed, except to a tag in the same file. */
function tagNames(tags: unknown, specification: unknown): string[] {
  return (typeof tags === "string" ? tags.split(",") : listOf(tags)).flatMap((tag) => {
    const key = /^#\/components\/tags\/(.+)/.exec(textAt(tag, "$ref") ?? "")?.[1];
    return labelOf(key === undefined ? tag : valueAt(specification, "components", "tags", key)) ?? [];
  });
}

const categoriesOf = (specification: unknown): string[] =>
  categoryKeys.flatMap((key) => tagNames(valueAt(specification, "info", key), specification));

/** Where APIs.guru gave no category, the names of operation groups would swamp those that it gave to others. */
const isCategorised = (specification: unknown): boolean =>
  categoriesOf(specification).length > 0 || textAt(specification, "info", "x-providerName") !== undefined;

/** OpenAPI 3.2 also has tags that say how mature an operation is, or whom it is for. */
const isSubject = (tag: unknown): boolean => !/^(?:badge|audience)$/i.test(textAt(tag, "kind") ?? "");

const declaredSubjects = (specification: unknown): string[] =>
  tagNames(
    Array.isArray(valueAt(specification, "tags"))
      ? valuesAt(specification, "tags").filter(isSubject)
      : valueAt(specification, "tags"),
    specification,
  );

/** An operation's tags need not be declared at the top, and FastAPI and springdoc declare none. */
export function tagsOfSpecification(specification: unknown): string[] {
  if (isCategorised(specification)) return categoriesOf(specification);
  const declared = declaredSubjects(specification);
  if (declared.length > 0) return declared;
  const others = new Set(valuesAt(specification, "tags").map(labelOf));
  const used = operationPaths(specification).flatMap((path) =>
    tagNames(valueAt(specification, ...path, "tags"), specification),
  );
  return unique(used).filter((name) => !others.has(name));
}

export function parentsOfTags(specification: unknown): TagStatement[] {
  return valuesAt(specification, "tags").flatMap((declared) => {
    const [tag, parent] = [labelOf(declared), textAt(declared, "parent")];
    return tag && parent ? { tag, parent } : [];
  });
}

/** The fields that give a specification its tags, and those that refer to them. */
export function tagFieldsOfSpecification(specification: unknown): TagField[] {
  const field = (path: KeyPath, more?: Partial<TagField>): TagField => {
    const value = valueAt(specification, ...path);
    return {
      path,
      separators: typeof value === "string" && path.at(-1) !== "parent" ? [","] : [],
      isSpaced: true,
      ...more,
    };
  };
  const shared = Object.keys(valueAt(specification, "components", "tags") ?? {}).map((key) =>
    field(["components", "tags", key], { isReference: true }),
  );
  if (isCategorised(specification)) {
    const keys = categoryKeys.filter((key) => valueAt(specification, "info", key) !== undefined);
    const itemKey = (key: string) => (key === "tags" && textAt(specification, "asyncapi") ? "name" : undefined);
    return [
      ...(keys.length > 0 ? keys : [categoryKeys[0]]).map((key) => field(["info", key], { itemKey: itemKey(key) })),
      ...shared,
    ];
  }
  const inList = (key: string, member: string): KeyPath[] =>
    valuesAt(specification, key).map((_item, index) => [key, index, member]);
  const references = [
    ...operationPaths(specification, true).map((path) => [...path, "tags"]),
    ...inList("tags", "parent"),
    ...inList("x-tagGroups", "tags"),
  ];
  const home = textAt(specification, "asyncapi")?.startsWith("3") ? ["info", "tags"] : ["tags"];
  const referring = references.filter((path) => valueAt(specification, ...path) !== undefined);
  return [field(home, { itemKey: "name" }), ...shared, ...referring.map((path) => field(path, { isReference: true }))];
}

/** Keeps a specification valid: a tag that operations use is not taken off, nor renamed while some lie in other files. */
export function allowedInSpecification(specification: unknown, wanted: Retagging): Retagging {
  if (isCategorised(specification)) return wanted;
  const references = tagFieldsOfSpecification(specification).filter(({ isReference }) => isReference);
  const used = new Set(
    references.flatMap((field) => tagSlots(specification, field)).map(({ typed }) => plainLabel(typed)),
  );
  const isElsewhere = (path: KeyPath): boolean => /^[^#]/.test(textAt(specification, ...path, "$ref") ?? "");
  const isSplit = [["paths"], ...operationPaths(specification, true)].some(isElsewhere);
  const others = new Set(
    valuesAt(specification, "tags")
      .filter((tag) => isFields(tag) && !isSubject(tag))
      .map(labelOf),
  );
  const cleaned = (tag: string): string | undefined => {
    const text = wanted.cleaned(tag);
    return isSplit || (text === undefined ? used.has(tag) : others.has(text)) ? tag : text;
  };
  // Once a tag is declared only declared ones count, so the operations' own are declared with it.
  const areUndeclared = wanted.added.length > 0 && declaredSubjects(specification).length === 0;
  const own = areUndeclared ? tagsOfSpecification(specification).flatMap((tag) => cleaned(plainLabel(tag)) ?? []) : [];
  return { cleaned, added: unique([...own, ...wanted.added]) };
}
