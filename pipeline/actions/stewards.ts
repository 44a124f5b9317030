import { STEWARDSHIP, type Stewardship } from "../catalogue/record.js";
import { compareText } from "../collections.js";
import { readStewardship } from "../graphs/original-rows.js";
import type { Readable } from "../store/graphs.js";

export type Stewards = Record<keyof Stewardship, { value: string; count: number }[]>;

/** The owners, systems and lifecycles that `search` can filter by, with how many APIs have each, most first. */
export async function stewards(project: Readable): Promise<Stewards> {
  const index = await readStewardship(await project.read());
  const counted = (field: keyof Stewardship) =>
    Array.from(index[field], ([value, apis]) => ({ value, count: apis.size })).sort(
      (a, b) => b.count - a.count || compareText(a.value, b.value),
    );
  return { owner: counted("owner"), system: counted("system"), lifecycle: counted("lifecycle") };
}

export async function stewardshipOf(project: Readable, api: string): Promise<Stewardship> {
  const index = await readStewardship(await project.read());
  return Object.fromEntries(
    STEWARDSHIP.map((field) => [field, [...index[field]].find(([, apis]) => apis.has(api))?.[0]]),
  );
}
