import type { ChangedItem, ChangeKind, Difference } from "../../graphs/changes.js";
import { count, number } from "../../text/count.js";
import type { Changes } from "../changes.js";

/** One list of changes, under a heading such as "3 APIs added". */
export interface ChangeSection {
  title: string;
  kind: ChangeKind;
  way: keyof Difference;
  items: ChangedItem[];
  /** How many more there are than `items`. */
  more: number;
}

const NOUNS: Record<ChangeKind, string> = {
  orphanedDecisions: "decision",
  apis: "API",
  tags: "tag",
  concepts: "concept",
  edges: "edge",
  topics: "topic",
  links: "link",
};

const ORPHANS = { added: "left without a subject", changed: "", removed: "in effect again" };

/** The lists that have something in them. Those that need a person come first. */
export function sectionsOf(changes: Changes): ChangeSection[] {
  return (Object.keys(NOUNS) as ChangeKind[]).flatMap((kind) =>
    (["added", "changed", "removed"] as const).flatMap((way) => {
      const [items, total] = [changes[kind][way], changes.counts[kind][way]];
      const title = `${count(total, NOUNS[kind])} ${kind === "orphanedDecisions" ? ORPHANS[way] : way}`;
      return total ? [{ title, kind, way, items, more: total - items.length }] : [];
    }),
  );
}

export function summaryOf({ time, sources, hasRun }: Changes): string[] {
  if (!time) return ["No change is recorded for the last import or run."];
  return [
    ...sources.map(
      ({ source, kind, unit, added, changed, removed }) =>
        `${source} (${kind}): ${count(added, unit.slice(0, -1))} added, ${number(changed)} changed, ${number(removed)} removed.`,
    ),
    ...(hasRun ? [] : ["The tree, the topics and the links follow at the next run."]),
  ];
}

export const phraseOf = ({ name, fields }: ChangedItem): string =>
  (fields ? `${name} (${fields.join(", ")})` : name).replace(/\s+/g, " ");

const linesOf = ({ items, more }: ChangeSection): string[] => [
  ...items.map(phraseOf),
  ...(more ? [`and ${number(more)} more`] : []),
];

export function changesAsText(changes: Changes): string {
  const lists = sectionsOf(changes).map((section) => [section.title, ...linesOf(section)].join("\n  "));
  return [summaryOf(changes).join("\n"), ...lists].filter(Boolean).join("\n\n");
}

/** A code span, in which a pull request's comment makes no markup, link or mention of a catalogue's text. */
function verbatim(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 0);
  const [fence, space] = ["`".repeat(longest + 1), longest ? " " : ""];
  return fence + space + text + space + fence;
}

export function changesAsMarkdown(changes: Changes): string {
  const lists = sectionsOf(changes).flatMap(({ title, items, more }) => [
    `### ${title}`,
    [...items.map((item) => `- ${verbatim(phraseOf(item))}`), ...(more ? [`- and ${number(more)} more`] : [])].join(
      "\n",
    ),
  ]);
  const summary = summaryOf(changes).map((line) => line.replaceAll("_", "\\_"));
  return ["## What changed", ...summary, ...lists].join("\n\n");
}
