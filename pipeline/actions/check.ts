import { compareText, groupBy } from "../collections.js";
import { TagloomError } from "../errors.js";
import { readConcepts } from "../graphs/concepts.js";
import { readHierarchy } from "../graphs/edges.js";
import { parseLines, type Triple } from "../rdf/triple.js";
import type { Readable } from "../store/graphs.js";
import { MemoryGraph } from "../store/sparql/memory-graph.js";
import { effectiveTriples } from "../store/view.js";
import { type Fault, type Namer, RULES, type Rule } from "../taxonomy/checks/fault.js";
import { clashingLabels, hierarchyFaults } from "../taxonomy/checks/structure.js";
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

/** The rules that walk the hierarchy or compare label keys. Each of the others is a file in queries/checks. */
const IN_CODE: Rule[] = ["cycle", "redundant-edge", "clashing-labels"];

/** A rule's query gives a resource and its problem, and may add another resource and the SKOS condition's number. */
function faultsByQuery(view: Buffer[], rules: Rule[], name: Namer): Fault[] {
  const graph = new MemoryGraph(view);
  try {
    return rules.flatMap((rule) =>
      graph.select(`checks/${rule}`).map(({ resource, problem, other, condition }) => ({
        rule,
        message: `${name(resource)} ${problem}${other ? ` ${name(other)}` : ""}${condition ? ` (${condition})` : ""}.`,
        resources: other ? [resource, other] : [resource],
      })),
    );
  } finally {
    graph.free();
  }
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
  const [view, triples]: [Buffer[], Triple[]] = [[], []];
  const entries = graphs.entries("ontology", "amendments", "concepts", "taxonomy", "links");
  for await (const text of effectiveTriples(
    graphs,
    entries.filter(({ audience }) => audience !== "named"),
  )) {
    view.push(text);
    parseLines(text, (triple) => triples.push(triple));
  }
  const concepts = await readConcepts(graphs);
  const vocabulary = vocabularyOf(triples);
  const terms = vocabulary.terms.filter(({ iri }) => concepts.get(iri)?.iri === iri);
  const labels = new Map(terms.map((term) => [term.iri, JSON.stringify(displayLabel(term.labels).text)]));
  const name = (iri: string): string => labels.get(iri) ?? iri;
  // The taxonomy's own edges know their kinds; the ontology's add those that were left out to break a cycle.
  const hierarchy = new Hierarchy<Edge>([...(await readHierarchy(graphs)).edges, ...vocabulary.edges]);

  const found = [
    ...faultsByQuery(
      view,
      rules.filter((rule) => !IN_CODE.includes(rule) && !ignore.includes(rule)),
      name,
    ),
    ...hierarchyFaults(hierarchy, name),
    ...clashingLabels(terms),
  ].sort((a, b) => compareText(a.message, b.message));
  const byRule = groupBy(found, ({ rule }) => rule);
  const faults = rules
    .filter((rule) => !ignore.includes(rule))
    .flatMap((rule) => byRule.get(rule)?.map((fault) => ({ severity: RULES[rule], ...fault })) ?? []);
  const errors = faults.filter(({ severity }) => severity === "error").length;
  const ok = (strict ? faults.length : errors) === 0;
  return { ok, concepts: terms.length, errors, warnings: faults.length - errors, faults };
}
