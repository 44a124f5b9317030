import { compareText, groupBy } from "../collections.js";
import { TagloomError } from "../errors.js";
import { readConcepts } from "../graphs/concepts.js";
import { readHierarchy } from "../graphs/edges.js";
import { parseLines, type Triple } from "../rdf/triple.js";
import type { Graphs, Readable } from "../store/graphs.js";
import { effectiveTriples } from "../store/view.js";
import { type Fault, RULES, type Rule } from "../taxonomy/checks/fault.js";
import { integrityFaults, RELATED } from "../taxonomy/checks/skos-integrity.js";
import { clashingLabels, hierarchyFaults, orphans } from "../taxonomy/checks/structure.js";
import { type Edge, Hierarchy } from "../taxonomy/hierarchy.js";
import { displayLabel, vocabularyOf } from "../taxonomy/vocabulary.js";

export interface CheckOptions {
  /** Warnings fail the check too. */
  strict?: boolean;
  /** Rules to leave out. */
  ignore?: Rule[];
}

export interface CheckReport {
  ok: boolean;
  concepts: number;
  errors: number;
  warnings: number;
  /** Errors first, rule by rule. */
  faults: (Fault & { severity: "error" | "warning" })[];
}

/** The part of the effective view that speaks of concepts, each triple once. */
async function taxonomyTriples(graphs: Graphs): Promise<Triple[]> {
  const entries = graphs.entries("ontology", "amendments", "concepts", "taxonomy", "links");
  const inView = entries.filter(({ audience }) => audience !== "named");
  const lines = new Set<string>();
  for await (const text of effectiveTriples(graphs, inView)) for (const line of text.split("\n")) lines.add(line);
  const triples: Triple[] = [];
  for (const line of lines) if (line) parseLines(`${line}\n`, (triple) => triples.push(triple));
  return triples;
}

/** Checks the taxonomy as queries and exports see it: the imported ontology with all decisions and learned edges. */
export async function check(
  project: Readable,
  { strict = false, ignore = [] }: CheckOptions = {},
): Promise<CheckReport> {
  const rules = Object.keys(RULES) as Rule[];
  const unknown = ignore.find((rule) => !rules.includes(rule));
  if (unknown !== undefined)
    throw new TagloomError("usage", `There is no rule "${unknown}". The rules are ${rules.join(", ")}.`);

  const graphs = await project.read();
  const [triples, concepts] = await Promise.all([taxonomyTriples(graphs), readConcepts(graphs)]);
  const vocabulary = vocabularyOf(triples);
  const terms = vocabulary.terms.filter(({ iri }) => concepts.get(iri)?.iri === iri);
  const labels = new Map(terms.map((term) => [term.iri, JSON.stringify(displayLabel(term.labels).text)]));
  const name = (iri: string): string => labels.get(iri) ?? iri;
  // The taxonomy's own edges know their kinds; the ontology's add those that were left out to break a cycle.
  const hierarchy = new Hierarchy<Edge>([...(await readHierarchy(graphs)).edges, ...vocabulary.edges]);
  const related = triples.filter(({ predicate }) => RELATED.includes(predicate));

  const found = [
    ...integrityFaults(triples, name),
    ...hierarchyFaults(hierarchy, name),
    ...clashingLabels(terms),
    ...orphans(terms, hierarchy, new Set(related.flatMap(({ subject, object }) => [subject, object])), name),
  ].sort((a, b) => compareText(a.message, b.message));
  const byRule = groupBy(found, ({ rule }) => rule);
  const faults = rules
    .filter((rule) => !ignore.includes(rule))
    .flatMap((rule) => byRule.get(rule)?.map((fault) => ({ severity: RULES[rule], ...fault })) ?? []);
  const errors = faults.filter(({ severity }) => severity === "error").length;
  const ok = (strict ? faults.length : errors) === 0;
  return { ok, concepts: terms.length, errors, warnings: faults.length - errors, faults };
}
