import { groupBy, unique } from "../../collections.js";
import { labelKey } from "../../text/label-key.js";
import type { Hierarchy } from "../hierarchy.js";
import type { VocabularyTerm } from "../vocabulary.js";
import type { Fault, Namer } from "./fault.js";

const MOST_NAMED = 10;

function listed(names: string[]): string {
  const more = names.length - MOST_NAMED;
  return names.slice(0, MOST_NAMED).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

/** The sets of concepts that all lie under each other, by Kosaraju's two passes. */
function cyclesIn(hierarchy: Hierarchy): string[][] {
  const finished: string[] = [];
  const unplaced = new Set<string>();
  const stack = hierarchy.edges.map(({ child }) => ({ node: child, isDone: false }));
  for (let next = stack.pop(); next; next = stack.pop()) {
    if (next.isDone) finished.push(next.node);
    if (unplaced.has(next.node)) continue;
    unplaced.add(next.node);
    stack.push({ node: next.node, isDone: true });
    for (const node of hierarchy.parents(next.node)) stack.push({ node, isDone: false });
  }
  return finished.reverse().flatMap((start) => {
    if (!unplaced.delete(start)) return [];
    const members = [start];
    for (const member of members)
      for (const child of hierarchy.children(member)) if (unplaced.delete(child)) members.push(child);
    return members.length > 1 || hierarchy.edge(start, start) ? [members.sort()] : [];
  });
}

/** Cycles, and edges that others imply. Within a cycle every edge is implied, so those are not reported twice. */
export function hierarchyFaults(hierarchy: Hierarchy, name: Namer): Fault[] {
  const cycles = cyclesIn(hierarchy);
  const inCycle = new Set(cycles.flat());
  const redundant = hierarchy.edges.filter((edge) => !inCycle.has(edge.child) && hierarchy.isRedundant(edge));
  return [
    ...cycles.map(
      (members): Fault => ({
        rule: "cycle",
        message: `${listed(members.map(name))} ${members.length > 1 ? "are under each other" : "is under itself"}.`,
        resources: members,
      }),
    ),
    ...redundant.map(
      ({ child, parent }): Fault => ({
        rule: "redundant-edge",
        message: `${name(child)} is under ${name(parent)} both directly and through another parent.`,
        resources: [child, parent],
      }),
    ),
  ];
}

/** Labels that several concepts have, whatever their case and punctuation. One without a language is in every language. */
export function clashingLabels(terms: VocabularyTerm[]): Fault[] {
  const labels = terms.flatMap(({ iri, labels }) =>
    labels.map(({ text, language }) => ({ iri, text, language: language?.toLowerCase() })),
  );
  return [...groupBy(labels, ({ text }) => labelKey(text)).values()].flatMap((alike): Fault[] => {
    const owners = unique(alike.map(({ language }) => language)).map((wanted) =>
      unique(alike.filter(({ language }) => !language || language === wanted).map(({ iri }) => iri)),
    );
    const resources = unique(owners.filter((iris) => iris.length > 1).flat()).sort();
    const message = `${JSON.stringify(alike[0].text)} is a label of several concepts: ${listed(resources)}`;
    return resources.length > 0 ? [{ rule: "clashing-labels", message, resources }] : [];
  });
}
