import { matchListings } from "../catalogue/identity.js";
import type { ApiRecord } from "../catalogue/record.js";
import type { Retagging } from "../catalogue/writing/tag-edits.js";
import { inForm, type TagForm } from "../catalogue/writing/tag-forms.js";
import { groupBy, unique } from "../collections.js";
import { readListings } from "../graphs/apis.js";
import { readTagIndex } from "../graphs/approved-tags.js";
import type { Graphs } from "../store/graphs.js";
import { readTag } from "../taxonomy/approved-tags.js";
import type { Concepts } from "../taxonomy/concepts.js";
import { termKey } from "../text/term-key.js";
import { ListedApis, withOwnId } from "./imports/listed-apis.js";

/** What people decided about one API's tags: concepts by their IRIs, and tags as typed. */
export interface ApiVerdicts {
  accepted: string[];
  rejected?: string[];
  removed?: string[];
}

export async function reviewedVerdicts(graphs: Graphs): Promise<Map<string, ApiVerdicts>> {
  if (!graphs.has("decisions:tag")) return new Map();
  return (await import("../graphs/replay.js")).readTagVerdicts(graphs, { reviewedOnly: true });
}

/** Gives a test of whether a tag is one of the names, whatever its case, punctuation and number. */
export function isAmong(names: readonly string[]): (tag: string) => boolean {
  const keys = new Set(names.map(termKey));
  return (tag) => keys.has(termKey(tag));
}

/**
 * Gives the one rule by which tags go back into files and exports. A tag takes its concept's label where only case,
 * punctuation or number differ, or where a person or a curated ontology said that they are one. A tag that a person
 * dropped goes, and any other stays as typed. With `shown`, only those concepts and their labels are written.
 */
export async function retaggingRule(
  graphs: Graphs,
  shown?: Concepts,
): Promise<(tags: string[], verdicts?: ApiVerdicts, form?: TagForm) => Retagging> {
  const index = await readTagIndex(graphs);
  const labels = new Map((shown?.all ?? index.concepts).map(({ iri, label }) => [iri, label]));
  const written = (iri: string, form?: TagForm) => inForm(labels.get(iri) ?? "", form) || undefined;
  const isIgnored = isAmong(graphs.settings.ignoreTags);
  // The files go on saying what is secret, for whoever imports them next.
  const hides = isAmong((graphs.settings.hide ?? []).flatMap((rule) => /^tag:(.*)/.exec(rule)?.[1] ?? []));
  return (tags, { accepted, rejected = [], removed = [] } = { accepted: [] }, form = undefined) => {
    const readings = new Map(tags.map((tag) => [tag, isIgnored(tag) ? undefined : readTag(index, tag)]));
    const cleaned = (tag: string): string | undefined => {
      const reading = readings.get(tag);
      if (removed.includes(tag) || (reading && rejected.includes(reading.iri))) return undefined;
      if (!reading || reading.isGuess) return tag;
      if (reading.standing === "dropped") return hides(tag) ? tag : undefined;
      return written(reading.iri, form) ?? tag;
    };
    const present = new Set(tags.filter(cleaned).map((tag) => readings.get(tag)?.iri));
    const added = accepted.flatMap((iri) => (present.has(iri) ? [] : (written(iri, form) ?? [])));
    return { cleaned, added: unique(added) };
  };
}

/** Gives a function that finds the project's API for each of a file's records, which may have changed since its import. */
export async function apiMatcher(graphs: Graphs): Promise<(records: ApiRecord[]) => (string | undefined)[]> {
  const listings = await readListings(graphs);
  const listed = new ListedApis(listings);
  const byName = groupBy([...listings.values()].flat(), ({ name }) => name);
  return (records) => {
    // The rows that a database join gives one API are one listing.
    const groups = groupBy(records, (record) =>
      record.id === undefined ? record : `${record.id}\0${record.name ?? ""}`,
    );
    const firsts = [...groups.values()].map(([first]) => first);
    const candidates = firsts.flatMap((record) => {
      const namesakes = (record.name && byName.get(record.name)) || [];
      return [...listed.alike(record), ...(namesakes.length === 1 ? namesakes : [])];
    });
    const pairs = matchListings(unique(candidates).map(withOwnId), firsts);
    const iris = new Map(
      [...groups.values()].flatMap((group) => group.map((record) => [record, record.iri ?? pairs.get(group[0])?.iri])),
    );
    return records.map((record) => iris.get(record));
  };
}
