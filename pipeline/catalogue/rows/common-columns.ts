import { groupBy, unique } from "../../collections.js";
import type { ApiRecord, RowLayout } from "../record.js";
import type { Fields } from "../values.js";
import { nameOfField } from "./choose-fields.js";
import { rankOfName, roles } from "./field-names.js";

/** Whether rows of these layouts can stand in one table as they are, and be read back. */
export function layoutsAgree(layouts: RowLayout[]): boolean {
  if (layouts.length === 1) return true;
  if (layouts.some((layout) => !layout.roles)) return false;
  const uses = layouts.flatMap(({ roles: taken = {}, tagFields }) => [
    ...Object.entries(taken),
    ...tagFields.map(({ path, separators }) => [`tags in ${nameOfField(path)}`, JSON.stringify(separators)]),
  ]);
  const tagColumns = layouts.map(({ tagFields }) => tagFields.map(({ path }) => nameOfField(path)).join());
  const areKnown = layouts.every(({ tagFields }) =>
    tagFields.every(({ path }) => rankOfName(`${path.at(-1)}`, "tags") !== undefined),
  );
  const hasOneColumnEach = [...groupBy(uses, ([role]) => role).values()].every(
    (same) => unique(same.map(([, use]) => use)).length === 1,
  );
  return hasOneColumnEach && (areKnown || unique(tagColumns).length === 1);
}

/** A row under the column names that every catalogue shares, followed by its other columns. */
export function inCommonColumns(
  { id = "", name = "", description, tags, url = "", endpoints, specification, license }: ApiRecord,
  row: Fields,
  layout: RowLayout,
): Fields {
  const taken = new Set([
    ...Object.values(layout.roles ?? {}),
    ...layout.tagFields.map(({ path }) => nameOfField(path)),
  ]);
  if (!url) taken.delete(layout.roles?.url ?? "");
  const others = Object.entries(row).flatMap(([column, value]) => {
    if (taken.has(column)) return [];
    const wouldCompete = roles.some((role) => rankOfName(column, role) === 0);
    return value === "" && wouldCompete ? [] : [[wouldCompete ? `original ${column}` : column, value]];
  });
  const details = Object.entries({ endpoints, specification, license }).filter(([, value]) => value);
  return {
    id,
    name,
    description,
    tags,
    url,
    ...Object.fromEntries(Object.keys(row).length > 0 ? [] : details),
    ...Object.fromEntries(others),
  };
}
