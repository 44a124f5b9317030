import { isDeepStrictEqual } from "node:util";
import { obtain, unique } from "../../collections.js";
import { TagloomError } from "../../errors.js";
import { labelOfTag } from "../clean-records.js";
import { readerOf } from "../each-file.js";
import { catalogueSyntaxes } from "../formats.js";
import { InputFile } from "../input-file.js";
import type { Entry } from "../reader.js";
import { tagSlots } from "../rows/tag-values.js";
import { tableEdits } from "./table-text.js";
import { edited, type Retagging, tagEdits, type ValueEdit } from "./tag-edits.js";
import { tagSourceOf } from "./tag-places.js";
import { editedBytes, inOrder, type TextEdit } from "./text-edits.js";
import { TreeText } from "./tree-text.js";

export interface Rewriting {
  edits: TextEdit[];
  bytes: Buffer;
  /** How many records change. */
  changed: number;
  /** What should change and cannot, with its place. */
  left: string[];
}

interface RecordPlan {
  entry: Entry;
  edits: ValueEdit[];
  /** What the record should read as afterwards. */
  value: unknown;
  tags: Set<string>;
}

const tagsOf = ({ record }: Entry): string[] => unique(record.tags.map(labelOfTag).filter(Boolean));

function planFor(entry: Entry, wanted: Retagging): RecordPlan {
  const source = tagSourceOf(entry);
  if (!source) return { entry, edits: [], value: undefined, tags: new Set(tagsOf(entry)) };
  const { value, fields } = source;
  const own = new Set(tagsOf(entry));
  const ofOwn: Retagging = { ...wanted, cleaned: (tag) => (own.has(tag) ? wanted.cleaned(tag) : tag) };
  const retagging = entry.dialect?.allowed?.(value, ofOwn) ?? ofOwn;
  const edits = tagEdits(value, fields, retagging);
  // A tag that comes from a heading or a group stands in no field, and one that is an IRI is not renamed.
  const typed = new Map(
    fields.flatMap((field) => tagSlots(value, field)).map((slot) => [labelOfTag(slot.typed), slot.typed]),
  );
  const tags = [...own].flatMap((tag) => {
    const text = typed.has(tag) ? retagging.cleaned(tag) : tag;
    return text === undefined ? [] : /^https?:\/\//.test(typed.get(tag) ?? "") ? tag : text;
  });
  return { entry, edits, value: edited(value, edits), tags: new Set([...tags, ...retagging.added]) };
}

function textEditsOf(file: InputFile, plans: RecordPlan[]): TextEdit[] {
  const treeText = new TreeText(file.text);
  const cells = new Map<number, Map<string, string>>();
  const edits = plans.flatMap(({ entry: { origin }, edits: own }) =>
    own.flatMap((edit) => {
      if (origin && "tree" in origin)
        return treeText.edits(origin.tree, { ...edit, path: [...origin.path, ...edit.path] });
      if (origin && "value" in edit) obtain(cells, origin.line, () => new Map()).set(edit.path[0], edit.value);
      return [];
    }),
  );
  const origin = plans[0]?.entry.origin;
  return inOrder(origin && "table" in origin ? tableEdits(file, origin.table, cells) : edits);
}

/** Reads the new bytes as an import would, and gives the plans that they do not fulfil. */
async function unfulfilled(file: InputFile, bytes: Buffer, plans: RecordPlan[]): Promise<RecordPlan[]> {
  const read = readerOf(file, catalogueSyntaxes);
  let entries: Entry[] = [];
  try {
    ({ entries } = await read(new InputFile(file.path, bytes, file.options, file.isDiscovered)));
  } catch (error) {
    if (!(error instanceof TagloomError)) throw error;
  }
  if (entries.length !== plans.length) return plans;
  return plans.filter(({ entry, value, tags }, index) => {
    const now = entries[index];
    const isTree = entry.origin && "tree" in entry.origin;
    const isIntact = isTree
      ? isDeepStrictEqual(tagSourceOf(now)?.value, value)
      : now.record.description === entry.record.description;
    return !isIntact || !isDeepStrictEqual(new Set(tagsOf(now)), tags);
  });
}

/** A file with its records' tags changed and every other byte as it was. A change that would not read back is left out. */
export async function rewriteFile(file: InputFile, entries: Entry[], retaggings: Retagging[]): Promise<Rewriting> {
  const planWith = (isSpared: (index: number) => boolean): RecordPlan[] =>
    entries.map((entry, index) =>
      planFor(entry, isSpared(index) ? { cleaned: (tag) => tag, added: [] } : retaggings[index]),
    );
  let plans = planWith(() => /\.(?:gz|bz2)$/i.test(file.path));
  let [edits, bytes]: [TextEdit[], Buffer] = [[], file.bytes];
  for (let attempt = 1; plans.some((plan) => plan.edits.length > 0); attempt++) {
    edits = textEditsOf(file, plans);
    bytes = await editedBytes(file, edits);
    const failed = new Set(await unfulfilled(file, bytes, plans));
    if (failed.size === 0) break;
    const tried = plans;
    plans = planWith((index) => attempt === 3 || failed.has(tried[index]) || tried[index].edits.length === 0);
    [edits, bytes] = [[], file.bytes];
  }
  const left = plans.flatMap(({ entry, tags }, index) => {
    const { cleaned, added } = retaggings[index];
    const stuck = tagsOf(entry).filter(
      (tag) =>
        tags.has(tag) &&
        cleaned(tag) !== tag &&
        !entry.record.tags.some((typed) => typed !== tag && labelOfTag(typed) === tag && typed.includes("://")),
    );
    const wishes = [
      ...stuck.map((tag) =>
        cleaned(tag) === undefined ? `take off "${tag}"` : `change "${tag}" to "${cleaned(tag)}"`,
      ),
      ...added.filter((tag) => !tags.has(tag)).map((tag) => `add "${tag}"`),
    ];
    return wishes.length > 0 ? `${entry.place()}: ${wishes.join(", ")}` : [];
  });
  return { edits, bytes, changed: plans.filter((plan) => plan.edits.length > 0).length, left };
}
