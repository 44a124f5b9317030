import { identifierKeys, matchListings, merged, sharesIdentifier } from "../../catalogue/identity.js";
import { type ApiRecord, addressOf } from "../../catalogue/record.js";
import { obtain, tally } from "../../collections.js";
import { TagloomError } from "../../errors.js";
import type { Api } from "../../graphs/apis.js";
import { isIri, shortHash, slug } from "../../rdf/iris.js";
import { type ListedApis, withOwnId } from "./listed-apis.js";

export interface KnownApis {
  /** This source as it was last imported. */
  previous: Api[];
  /** What the project's other sources list. */
  others: ListedApis;
}

/** The records of one source, with those merged that several of its files list under one identifier. */
export function mergeListings(records: ApiRecord[]): ApiRecord[] {
  const result: ApiRecord[] = [];
  const positions = new Map<string, number[]>();
  for (const record of records) {
    const lists = [...(record.iri ? [record.iri] : []), ...identifierKeys(record)].map((key) =>
      obtain(positions, key, () => []),
    );
    const same = lists.flat().find((position) => isSameApi(result[position], record));
    if (same !== undefined) result[same] = merged(result[same], record);
    const position = same ?? result.push(record) - 1;
    for (const list of lists) if (position !== list.at(-1)) list.push(position);
  }
  return result;
}

function isSameApi(first: ApiRecord, second: ApiRecord): boolean {
  return first.iri && second.iri ? first.iri === second.iri : sharesIdentifier(first, second);
}

/**
 * Gives each record its IRI: the one that its file states, or had last time, or has in another source under the same
 * identifier, or else a new one under `folder` that depends on the record alone. A stated IRI gives way only to one
 * that was minted for the same API earlier, since decisions may refer to that.
 */
export function identifyApis(records: ApiRecord[], { previous, others }: KnownApis, folder: string): string[] {
  const stated = new Set(records.flatMap(({ iri }) => iri ?? []));
  const earlier = matchListings(
    previous.filter(({ iri }) => !stated.has(iri)).map(withOwnId),
    records.filter(({ iri }) => iri === undefined),
  );
  const used = new Set([...stated, ...[...earlier.values()].map(({ iri }) => iri)]);
  const former = new Set(previous.map(({ iri }) => iri));
  const isReserved = (iri: string): boolean => former.has(iri) || others.has(iri);
  const keyCounts = tally(records.map(keyOf));
  const copies = new Map<string, number>();
  const isMintedHere = (iri: string): boolean => iri.startsWith(folder.replace(/[^/]+\/$/, ""));

  const mint = (record: ApiRecord): string => {
    const key = keyOf(record);
    const fullKey = `${key}\n${record.name ?? ""}\n${record.description}`;
    let iri = folder + (keyCounts.get(key) === 1 ? segmentFor(record, key) : segmentFor(record, fullKey));
    while (used.has(iri) || isReserved(iri)) {
      const copy = (copies.get(fullKey) ?? 0) + 1;
      copies.set(fullKey, copy);
      iri = folder + segmentFor(record, `${fullKey}\n${copy}`);
    }
    return iri;
  };
  return records.map((record) => {
    if (record.iri !== undefined && !isIri(record.iri))
      throw new TagloomError("input", `<${record.iri}> is not a valid IRI.`);
    const twin = (isEligible: (iri: string) => boolean = () => true): string | undefined =>
      others.twinsOf(record).find((iri) => !used.has(iri) && isEligible(iri));
    const own = record.iri && !isReserved(record.iri) ? (twin(isMintedHere) ?? record.iri) : record.iri;
    const iri = own ?? earlier.get(record)?.iri ?? twin() ?? mint(record);
    used.add(iri);
    return iri;
  });
}

function keyOf(record: ApiRecord): string {
  return record.id ?? `${record.name ?? record.description}\n${addressOf(record) ?? ""}`;
}

function segmentFor({ id, name = "api" }: ApiRecord, key: string): string {
  return key === id ? slug(id) : `${slug(id ?? name).split("_")[0]}_${shortHash(key)}`;
}
