import { identifierKeys, likenessKeys, sharesIdentifier } from "../../catalogue/identity.js";
import type { ApiRecord } from "../../catalogue/record.js";
import { obtain, tally, unique } from "../../collections.js";
import { type Api, ownId } from "../../graphs/apis.js";

/** How many of a file's records a source lists already. */
export interface SourceMatch {
  source: string;
  shared: number;
}

export const withOwnId = (api: Api): ApiRecord & { iri: string } => ({ ...api, id: ownId(api) });

const keysOf = (record: ApiRecord): string[] => [
  ...(record.iri ? [record.iri] : []),
  ...identifierKeys(record),
  ...likenessKeys(record),
];

/** What the project's sources list, indexed so that importing one more does not cost a pass over the others. */
export class ListedApis {
  readonly #byKey = new Map<string, Set<Api>>();
  readonly #unindexed: Set<string>;

  constructor(readonly bySource: Map<string, Api[]> = new Map()) {
    this.#unindexed = new Set(bySource.keys());
  }

  put(source: string, apis: Api[]): void {
    this.bySource.set(source, apis);
    this.#unindexed.add(source);
  }

  /** Takes a source out, and gives what it listed. */
  take(source: string): Api[] {
    const apis = this.bySource.get(source) ?? [];
    this.bySource.delete(source);
    if (this.#unindexed.delete(source)) return apis;
    for (const api of apis) for (const key of keysOf(withOwnId(api))) this.#byKey.get(key)?.delete(api);
    return apis;
  }

  has(iri: string): boolean {
    return this.#under(() => [iri]).some((api) => api.iri === iri);
  }

  /** The IRIs of the APIs that share an identifier with the record. */
  twinsOf(record: ApiRecord): string[] {
    const candidates = this.#under(() => identifierKeys(record));
    return candidates.filter((api) => sharesIdentifier(withOwnId(api), record)).map(({ iri }) => iri);
  }

  /** The APIs that share an identifier with the record, or look like its copy. */
  alike(record: ApiRecord): Api[] {
    return this.#under(() => keysOf(record));
  }

  /** The sources that list some of the records, the closest first, and how many records any of them lists. */
  matches(records: ApiRecord[]): { sources: SourceMatch[]; shared: number } {
    const listers = records.map((record) => unique(this.alike(record).map(({ source }) => source)));
    const sources = [...tally(listers.flat())].map(([source, shared]) => ({ source, shared }));
    sources.sort((first, second) => second.shared - first.shared);
    return { sources, shared: listers.filter((names) => names.length > 0).length };
  }

  #under(keys: () => string[]): Api[] {
    if (this.bySource.size === 0) return [];
    for (const source of this.#unindexed) {
      for (const api of this.bySource.get(source) ?? []) {
        for (const key of keysOf(withOwnId(api))) obtain(this.#byKey, key, () => new Set()).add(api);
      }
    }
    this.#unindexed.clear();
    return keys().flatMap((key) => [...(this.#byKey.get(key) ?? [])]);
  }
}
