import { TagloomError } from "../errors.js";
import { shortHash } from "../rdf/iris.js";

/** What a line said when it was printed, so that an edit can be told from a change in the project. */
export interface LineStamp {
  concept: string;
  /** The start of its parent's digest. */
  parent: string;
  label: string;
  /** The id of the first decision that the outline had not seen. */
  unseen: number;
}

export interface OutlineLine {
  /** The file and the line's number, for messages. */
  place: string;
  /** The line that it is indented under. */
  parent?: OutlineLine;
  label: string;
  stamp?: LineStamp;
  /** The label is as it was printed. */
  isAsPrinted: boolean;
  drop: boolean;
  /** The label to merge into; empty for the line's parent. */
  mergeInto?: string;
}

const HEADER = `<!-- Move lines, change labels, and add lines for new concepts. Keep each line's #code with it.
End a line with [merge into LABEL], [merge] (into the line that it is under) or [drop].
Deleting a line changes nothing. The numbers count APIs. Read it back with: tagloom decide FILE -->`;

const [CONCEPT_DIGITS, PARENT_DIGITS, LABEL_DIGITS] = [5, 4, 3];
const TOP = "0".repeat(PARENT_DIGITS);
const STAMP = /#([0-9a-z]{5})([0-9a-z]{4})([0-9a-z]{3})-([0-9a-z]{1,8})(?![\w-])/g;
const BULLET = /^\s*(?:[-*+•]|\d+[.)])\s+/;
const COUNT = /\s*\([\d,]+\)$/;
const MARK = /\[\s*(?:(drop)|merge(?:\s+into\s+(.+?))?)\s*\](?=[^\]]*$)/i;
const TAB_WIDTH = 4;

const digest = (text: string, digits: number): string =>
  Number.parseInt(shortHash(text), 16).toString(36).padStart(digits, "0").slice(-digits);

const oneLine = (label: string): string =>
  label
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .normalize();

/** It does not depend on the base. */
export const conceptDigest = (iri: string, base: string): string => digest(iri.replace(base, ""), CONCEPT_DIGITS);

export const parentDigest = (iri: string | undefined, base: string): string =>
  iri ? conceptDigest(iri, base).slice(0, PARENT_DIGITS) : TOP;

export const labelDigest = (label: string): string => digest(oneLine(label), LABEL_DIGITS);

export interface OutlineRow {
  iri: string;
  parent?: string;
  label: string;
  apis: number;
  level: number;
}

export function printOutline(rows: readonly OutlineRow[], base: string, unseen: number): string {
  const lines = rows.map(({ iri, parent, label, apis, level }) => {
    const code = conceptDigest(iri, base) + parentDigest(parent, base) + labelDigest(label);
    return `${"  ".repeat(level)}- ${oneLine(label)} (${apis}) #${code}-${unseen.toString(36)}`;
  });
  return `${[HEADER, ...lines].join("\n")}\n`;
}

/** Whether a file is an outline, and not rows of verdicts. */
export const isOutline = (text: string): boolean =>
  !/\t"?\s*(accept|reject)\b/i.test(text) && (text.search(STAMP) >= 0 || /^\s*(?:<!--|```|[-*+•]\s)/.test(text));

function parseLine(text: string, place: string): OutlineLine {
  const refusal = (cause: string) => new TagloomError("input", `${place}: ${cause} Nothing was recorded.`);
  const code = [...text.matchAll(STAMP)].at(-1);
  if (!code && !BULLET.test(text)) throw refusal('A line of an outline starts with "- ".');
  const stamp = code && { concept: code[1], parent: code[2], label: code[3], unseen: Number.parseInt(code[4], 36) };
  const before = text.slice(0, code?.index).replace(BULLET, "").trim();
  const after = code ? text.slice(code.index + code[0].length) : "";
  // A label may itself hold what looks like a count or a mark.
  const printed = [before.replace(COUNT, ""), before].find((label) => labelDigest(label) === stamp?.label);
  const mark = MARK.exec(after) ?? (printed === undefined ? MARK.exec(before) : null);
  const unmarked = before.replace(MARK, "").trim();
  const label = oneLine(printed ?? unmarked.replace(COUNT, ""));
  if (after.replace(MARK, "").trim()) throw refusal("Only [drop], [merge] or [merge into LABEL] may follow the #code.");
  if (!code && /\s#[0-9a-z-]{8,}$/.test(label)) throw refusal("Its #code is damaged. Restore it, or delete it.");
  if (printed === undefined && /\[\s*(drop|merge|delete|remove|rename|move)/i.test(label)) {
    throw refusal("A mark must be [drop], [merge] or [merge into LABEL].");
  }
  if (!label) throw refusal("It has no label.");
  const mergeInto = mark && !mark[1] ? (mark[2] ?? "") : undefined;
  return { place, label, stamp, isAsPrinted: labelDigest(label) === stamp?.label, drop: Boolean(mark?.[1]), mergeInto };
}

/** A line is under the nearest one above it that is indented less. Comments and code fences are passed over. */
export function parseOutline(text: string, name: string): OutlineLine[] {
  const lines: OutlineLine[] = [];
  const open: { indent: number; line: OutlineLine }[] = [];
  let isInComment = false;
  for (const [index, raw] of text.split(/\r\n|[\r\n]/).entries()) {
    const content = raw.trimStart();
    const isComment: boolean = isInComment || content.startsWith("<!--");
    isInComment = isComment && !content.includes("-->");
    if (isComment || !content || content.startsWith("```")) continue;
    const indent = raw.slice(0, raw.length - content.length).replaceAll("\t", " ".repeat(TAB_WIDTH)).length;
    while ((open.at(-1)?.indent ?? -1) >= indent) open.pop();
    const line = { ...parseLine(content, `${name}, line ${index + 1}`), parent: open.at(-1)?.line };
    open.push({ indent, line });
    lines.push(line);
  }
  if (isInComment)
    throw new TagloomError("input", `${name}: A comment that starts with <!-- has no -->. Nothing was recorded.`);
  return lines;
}
