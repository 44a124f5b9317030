import type { TaxonomyEntry } from "../actions/taxonomy.js";
import { obtain } from "../collections.js";
import { count } from "./output.js";

const SPELLINGS_SHOWN = 4;

function describe({ label, apis, altLabels, edges }: TaxonomyEntry, parent?: string): string {
  const edge = edges.find((other) => other.parent === parent);
  const spellings = altLabels.slice(0, SPELLINGS_SHOWN).join(", ") + (altLabels.length > SPELLINGS_SHOWN ? ", …" : "");
  const parts = [
    label,
    apis && `(${apis})`,
    edge?.kind === "instance-of" && "[instance]",
    edge?.origin === "decision" && "✓",
    spellings && ` = ${spellings}`,
  ];
  return parts
    .filter(Boolean)
    .join(" ")
    .replace(/[\n\t]/g, " ");
}

/** Branches first, then the concepts that stand alone. A concept with two parents is opened only under the first. */
export function drawTaxonomy(entries: TaxonomyEntry[]): string[] {
  if (entries.length === 0)
    return ["No concepts yet. Import a tagged catalogue or an ontology, or try `tagloom suggest`."];
  const children = new Map<string, TaxonomyEntry[]>();
  for (const entry of entries) for (const parent of entry.broader) obtain(children, parent, () => []).push(entry);
  const lines: string[] = [];
  const opened = new Set<string>();
  const tops = entries.filter(({ broader }) => broader.length === 0);
  const pending = tops
    .filter(({ iri }) => children.has(iri))
    .map((entry) => ({ entry, parent: "", lead: "", indent: "" }))
    .reverse();
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { entry, parent, lead, indent } = next;
    const below = children.get(entry.iri) ?? [];
    lines.push(lead + describe(entry, parent) + (below.length && opened.has(entry.iri) ? " (see above)" : ""));
    if (opened.has(entry.iri)) continue;
    opened.add(entry.iri);
    for (const [place, child] of below.toReversed().entries()) {
      pending.push({
        entry: child,
        parent: entry.iri,
        lead: indent + (place ? "├─ " : "└─ "),
        indent: indent + (place ? "│  " : "   "),
      });
    }
  }
  const alone = tops.filter(({ iri }) => !children.has(iri));
  if (alone.length && lines.length) lines.push("", `With no parent and no child (${count(alone.length, "concept")}):`);
  return [...lines, ...alone.map((entry) => describe(entry))];
}
