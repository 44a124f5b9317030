import { groupBy, obtain, unique } from "../collections.js";
import { GraphWriter } from "../rdf/graph-writer.js";
import { shortHash } from "../rdf/iris.js";
import type { Resource } from "../rdf/triple.js";
import { tl } from "../rdf/vocabulary.js";
import type { Draft } from "../store/draft.js";
import type { Graphs } from "../store/graphs.js";
import { labelKey } from "../text/label-key.js";
import { type Api, readApis, readSource, readTaggedApis } from "./apis.js";
import { readConcepts } from "./concepts.js";
import { readHierarchy } from "./edges.js";

const [HIDDEN_BY, MARK] = [tl("hiddenBy"), tl("mark")];

/** What one rule hides, by IRI. */
interface RuleReach {
  apis: string[];
  /** The concepts that a tag rule names, and with all under them. */
  named?: string[];
  branch?: string[];
}

/** By these an API is known again when it comes back under another IRI. */
const marksOf = ({ name = "", description }: Api): string[] =>
  [labelKey(name), description].filter(Boolean).map(shortHash);

async function matchNow(graphs: Graphs, rule: string, records: Resource[]): Promise<RuleReach> {
  const name = rule.slice(rule.indexOf(":") + 1);
  const apis = await readTaggedApis(graphs);
  const irisOf = (found: Api[]) => found.map(({ iri }) => iri);
  if (rule.startsWith("source:")) return { apis: irisOf(await readSource(graphs, name)) };
  if (rule.startsWith("api:"))
    return { apis: irisOf(apis.filter((api) => [api.iri, api.id, api.name].includes(name))) };

  const [concepts, hierarchy] = await Promise.all([readConcepts(graphs), readHierarchy(graphs)]);
  const key = labelKey(name);
  const isNamed = (label: string) => labelKey(label) === key;
  const named = unique([
    ...[name, ...records.map(({ iri }) => iri)].flatMap((iri) => concepts.get(iri)?.iri ?? []),
    ...concepts.all.flatMap(({ iri, label, altLabels }) => ([label, ...altLabels].some(isNamed) ? iri : [])),
  ]);
  const branch = new Set(named.flatMap((iri) => [iri, ...hierarchy.descendants(iri)]));
  // A dropped or ignored tag has no concept.
  const typed = new Set(unique(apis.flatMap(({ tags }) => tags)).filter(isNamed));
  const found = apis.filter((api) => api.concepts.some((iri) => branch.has(iri)) || api.tags.some((t) => typed.has(t)));
  return { apis: irisOf(found), named, branch: [...branch] };
}

/** The recorded APIs, their copies, and whatever has the name or the description of one that left. */
function matchRecords(apis: Api[], records: Resource[]): string[] {
  if (records.length === 0) return [];
  const present = new Set(apis.map(({ iri }) => iri));
  const byMark = new Map<string, Resource[]>();
  for (const record of records) for (const mark of record.values(MARK)) obtain(byMark, mark, () => []).push(record);
  const isAlike = (marks: string[]) => (record: Resource) =>
    !present.has(record.iri) || record.values(MARK).every((mark) => marks.includes(mark));
  const alike = apis.filter((api) => marksOf(api).some((mark, _, all) => byMark.get(mark)?.some(isAlike(all))));
  return unique([...records, ...alike].map(({ iri }) => iri)).filter((iri) => present.has(iri));
}

/** What each rule hides: all that it matches now, and all that it has ever matched. */
export function readHidden(graphs: Graphs, rules = graphs.settings.hide ?? []): Promise<Map<string, RuleReach>> {
  const inputs = { reads: ["hidden", "catalogue", "themes", "concepts", "assertions"], key: JSON.stringify(rules) };
  return graphs.remember("hidden", inputs, async (own) => {
    const records = [...(await own.resources("hidden")).values()];
    const hidden = new Map<string, RuleReach>();
    for (const rule of rules) {
      const ofRule = records.filter((record) => record.values(HIDDEN_BY).includes(rule));
      const now = await matchNow(own, rule, ofRule);
      hidden.set(rule, { ...now, apis: unique([...now.apis, ...matchRecords(await readApis(own), ofRule)]) });
    }
    return hidden;
  });
}

/** Records what the rules hide, so that no later change shows it. Only taking a rule back ends its records. */
export async function keepHidden(draft: Draft, takenBack: string[] = []): Promise<void> {
  const { graphs, before } = draft;
  const rules = (graphs.settings.hide ?? []).filter((rule) => !takenBack.includes(rule));
  const kept = (await graphs.triples("hidden")).filter(
    ({ predicate, object }) => predicate === MARK || rules.includes(object),
  );
  const add = (subject: string, predicate: string, object: string) =>
    kept.push({ subject, predicate, object, literal: true });
  // A rule with no records yet also keeps what this very change took out of its reach.
  const unrecorded = rules.filter((rule) => !kept.some(({ object }) => object === rule));
  for (const [state, some] of [
    [before?.variant({ keep: ({ name }) => name !== "hidden" }), unrecorded] as const,
    [graphs, rules] as const,
  ]) {
    if (state?.base !== graphs.base || some.length === 0) continue;
    const hidden = await readHidden(state, some);
    for (const [rule, { apis, named = [] }] of hidden) {
      // Later names come from merges, which can be undone.
      for (const iri of [...apis, ...(unrecorded.includes(rule) ? named : [])]) add(iri, HIDDEN_BY, rule);
    }
    const iris = new Set([...hidden.values()].flatMap(({ apis }) => apis));
    const apis = groupBy(await readApis(state), ({ iri }) => iris.has(iri));
    const shownMarks = new Set(apis.get(false)?.flatMap(marksOf));
    for (const api of apis.get(true) ?? []) {
      for (const mark of marksOf(api)) if (!shownMarks.has(mark)) add(api.iri, MARK, mark);
    }
  }
  const recorded = new Set(kept.flatMap(({ subject, predicate }) => (predicate === HIDDEN_BY ? subject : [])));
  const distinct = new Map(kept.map((triple) => [`${triple.subject} ${triple.object}`, triple])).values();
  await draft.put(
    new GraphWriter("hidden").addAll([...distinct].filter(({ subject }) => recorded.has(subject))),
    "named",
  );
}
