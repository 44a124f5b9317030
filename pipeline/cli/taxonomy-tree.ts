import type { TaxonomyEntry } from "../actions/taxonomy.js";
import { obtain } from "../collections.js";
import { labelKey } from "../text/label-key.js";
import { lightStem } from "../text/stem.js";
import { count, number } from "./output.js";

export interface TreeView {
  /** How many levels are shown. */
  depth: number;
  /** The most children shown under one concept. */
  width: number;
  /** A concept with fewer APIs in its branch is folded. */
  minApis: number;
}

/** A concept to draw, or the line that stands for those folded. */
interface PrintedConcept {
  shown: TaxonomyEntry | string;
  parent: string;
  lead: string;
  indent: string;
  level: number;
}

const SPELLINGS_SHOWN = 3;
const FACETS = { places: "[places]", names: "[vendors and products]", general: "[found in every subject]" };

function describe(
  { label, branchApis, altLabels, edges, facet }: TaxonomyEntry,
  parent: string,
  folded: number,
): string {
  const edge = edges.find((other) => other.parent === parent);
  // Spellings that differ only in case or ending tell a reader nothing.
  const others = [...new Map([label, ...altLabels].map((each) => [lightStem(labelKey(each)), each])).values()].slice(1);
  const spellings = others.slice(0, SPELLINGS_SHOWN).join(", ") + (others.length > SPELLINGS_SHOWN ? ", …" : "");
  const parts = [
    label,
    branchApis && `(${number(branchApis)})`,
    folded && `+${number(folded)}`,
    facet && FACETS[facet],
    edge?.kind === "instance-of" && "[instance]",
    edge?.origin === "decision" && "✓",
    spellings && ` = ${spellings}`,
  ];
  return parts
    .filter(Boolean)
    .join(" ")
    .replace(/[\n\t]/g, " ");
}

/** The largest branches first, and those that hold no subject last. A concept with two parents is opened only once. */
export function drawTaxonomy(entries: TaxonomyEntry[], { depth, width, minApis }: TreeView): string[] {
  if (entries.length === 0)
    return ["No concepts yet. Import a tagged catalogue or an ontology, or try `tagloom suggest`."];
  const children = new Map<string, TaxonomyEntry[]>();
  for (const entry of entries.toSorted(
    (a, b) => Number(!!a.facet) - Number(!!b.facet) || b.branchApis - a.branchApis,
  )) {
    const parents = entry.broader.length > 0 ? entry.broader : [entry.groupedUnder ?? ""];
    for (const parent of parents) obtain(children, parent, () => []).push(entry);
  }
  // The top of the tree, or the concept that was asked for, has no siblings to crowd.
  const isAlone = children.get("")?.length === 1;
  const rowsUnder = (parent: string, indent: string, level: number): PrintedConcept[] => {
    const all = children.get(parent) ?? [];
    const most = level === 1 || (level === 2 && isAlone) ? Math.max(width, 40) : width;
    const large = all.filter(({ branchApis }) => branchApis >= minApis);
    const kept = large.length > most + 1 ? large.slice(0, most) : large;
    const more = all.length - kept.length;
    const rows = [...kept, ...(more ? [`${kept.length ? "and " : ""}${number(more)} more`] : [])];
    return rows.reverse().map((shown, place) => {
      const line = typeof shown !== "string" && shown.groupedUnder ? "┄ " : "─ ";
      const [lead, next] = level === 1 ? ["", ""] : place ? [`├${line}`, "│  "] : [`└${line}`, "   "];
      return { shown, parent, level, lead: indent + lead, indent: indent + next };
    });
  };

  const lines: string[] = [];
  const opened = new Set<string>();
  const pending = rowsUnder("", "", 1);
  for (let row = pending.pop(); row; row = pending.pop()) {
    const { shown, parent, lead, indent, level } = row;
    if (typeof shown === "string") {
      lines.push(lead + shown);
      continue;
    }
    const below = children.get(shown.iri)?.length ?? 0;
    const isRepeat = below > 0 && opened.has(shown.iri);
    lines.push(lead + describe(shown, parent, level < depth ? 0 : below) + (isRepeat ? " (see above)" : ""));
    if (isRepeat || level >= depth) continue;
    opened.add(shown.iri);
    for (const next of rowsUnder(shown.iri, indent, level + 1)) pending.push(next);
  }
  return [...lines, "", legend(entries.length, lines.length < entries.length)];
}

function legend(concepts: number, isFolded: boolean): string {
  const marks = `${count(concepts, "concept")}. ─ is-a, ┄ grouped, ✓ accepted, (APIs in the branch)`;
  return isFolded ? `${marks}, +children. Name a concept, or add --depth or --all, to see more.` : `${marks}.`;
}
