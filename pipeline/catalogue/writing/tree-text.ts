import { stringify } from "yaml";
import type { ParsedTree, ValueSpan } from "../syntax/tree.js";
import type { ValueEdit } from "./tag-edits.js";
import type { TextEdit } from "./text-edits.js";

/** Quotes "no" and "on" too, which YAML 1.1 reads as booleans. */
const yamlOptions = { compat: "yaml-1.1", lineWidth: 0, flowCollectionPadding: false, blockQuote: false } as const;

const insertion = (offset: number, text: string): TextEdit => ({ start: offset, end: offset, text });

/** Makes edits to a JSON or YAML value in its text, each in the style of what stands around it. */
export class TreeText {
  readonly #listsAreIndented: boolean;
  readonly #space: string;

  constructor(private readonly text: string) {
    this.#listsAreIndented = !/^( *)[\w-]+: *\n\1- /m.test(text);
    this.#space = /^\s*[[{]/.test(text) && !text.includes('": ') ? "" : " ";
  }

  /** Gives nothing for what the text does not spell out, such as the target of a YAML alias. */
  edits(tree: ParsedTree, edit: ValueEdit): TextEdit[] {
    let [span, isInFlow] = [tree.span, false];
    for (const [depth, key] of edit.path.entries()) {
      isInFlow ||= this.#isFlow(span);
      const child = span.children().get(`${key}`);
      if (!child) {
        if (!("value" in edit) || this.text[span.start] === "*") return [];
        const value = edit.path.slice(depth + 1).reduceRight((inner, each) => ({ [each]: inner }), edit.value);
        return this.#addMember(span, `${key}`, value);
      }
      span = child;
    }
    if (this.text[span.start] === "*") return [];
    if ("value" in edit) {
      const text = this.#inline(edit.value, span, isInFlow, tree.isJson);
      return [
        span.start === span.end
          ? insertion(span.keyEnd ?? span.start, ` ${text}`)
          : { start: span.start, end: span.end, text },
      ];
    }
    const items = [...span.children().values()];
    const remove = new Set(edit.remove);
    const appended = (isFlow: boolean) =>
      edit.append.map((item) => this.#inline(item, items.at(-1), isFlow, tree.isJson));
    return this.#isFlow(span)
      ? this.#editFlowList(span, items, remove, appended(true))
      : this.#editBlockList(span, items, remove, appended(false));
  }

  #isFlow({ start }: ValueSpan): boolean {
    return this.text[start] === "[" || this.text[start] === "{";
  }

  #lineStart(offset: number): number {
    return this.text.lastIndexOf("\n", offset - 1) + 1;
  }

  #lineEnd(offset: number): number {
    const end = this.text.indexOf("\n", offset);
    return end < 0 ? this.text.length : end;
  }

  #json(value: unknown): string {
    const spaced = JSON.stringify(value, null, 1).replace(/,\n */g, `,${this.#space}`).replace(/\n */g, "");
    return this.#space ? spaced : JSON.stringify(value);
  }

  /** A value on one line, quoted as its model is. */
  #inline(value: unknown, model: ValueSpan | undefined, isInFlow: boolean, isJson?: boolean): string {
    const mark = model && model.end > model.start && this.text[model.start];
    if (isJson || mark === '"') return this.#json(value);
    if (mark === "'" && typeof value === "string" && !value.includes("\n")) return `'${value.replaceAll("'", "''")}'`;
    const isFlow = isInFlow || Array.isArray(value) || mark === "{";
    const text = isFlow
      ? stringify([value], { ...yamlOptions, collectionStyle: "flow" }).slice(1, -2)
      : stringify(value, yamlOptions).trimEnd();
    return text.includes("\n") ? this.#json(value) : text;
  }

  /** What goes before a further item between brackets. */
  #flowSeparator(span: ValueSpan, items: ValueSpan[]): string {
    const indent = /^[[{][^\n]*\n(?:[ \t]*(?:#.*)?\n)*([ \t]*)/.exec(
      this.text.slice(span.start, (items[0]?.start ?? span.start) + 1),
    )?.[1];
    if (indent !== undefined) return `,\n${indent}`;
    return items.length > 1 && /^,\S/.test(this.text.slice(items[0].end, items[0].end + 2)) ? "," : `,${this.#space}`;
  }

  #addMember(map: ValueSpan, key: string, value: unknown): TextEdit[] {
    const members = [...map.children().values()];
    const last = members.at(-1);
    if (this.#isFlow(map)) {
      const member = `${JSON.stringify(key)}:${this.#space}${this.#json(value)}`;
      return [
        last ? insertion(last.end, this.#flowSeparator(map, members) + member) : insertion(map.start + 1, member),
      ];
    }
    if (!last) return [];
    const indent = " ".repeat(map.start - this.#lineStart(map.start));
    const lines = stringify({ [key]: value }, { ...yamlOptions, indentSeq: this.#listsAreIndented }).trimEnd();
    return [insertion(this.#lineEnd(last.end), `\n${lines}`.replaceAll("\n", `\n${indent}`))];
  }

  #editFlowList(list: ValueSpan, items: ValueSpan[], remove: Set<number>, append: string[]): TextEdit[] {
    const separator = this.#flowSeparator(list, items);
    const lastKept = items.findLastIndex((_item, index) => !remove.has(index));
    const edits = [...remove].map((index): TextEdit => {
      // An item goes with the comma after it or, at the list's end, with the one before. A comment beside that stays.
      const start = index > lastKept && index > 0 ? items[index - 1].end : items[index].start;
      const end = index < lastKept ? items[index + 1].start : items[index].end;
      const gap = this.text.slice(start, items[index].start) + this.text.slice(items[index].end, end);
      return { start, end, text: gap.includes("#") ? gap.replace(/^(\s*),/, "$1") : "" };
    });
    const end = items.at(-1)?.end ?? list.start + 1;
    if (append.length > 0) return [...edits, insertion(end, (lastKept < 0 ? "" : separator) + append.join(separator))];
    const isBare = lastKept < 0 && !this.text.slice(list.start, list.end).includes("#");
    return isBare ? [{ start: list.start, end: list.end, text: "[]" }] : edits;
  }

  #editBlockList(list: ValueSpan, items: ValueSpan[], remove: Set<number>, append: string[]): TextEdit[] {
    const indent = " ".repeat(list.start - this.#lineStart(list.start));
    const edits = [...remove].map((index): TextEdit => {
      const start = this.text.lastIndexOf(`\n${indent}-`, items[index].start);
      const end = this.#lineEnd(items[index].end);
      const comment = this.text.slice(items[index].end, end).trim();
      return { start, end, text: comment && `\n${indent}${comment}` };
    });
    if (append.length > 0) {
      const dash = /^- +/.exec(this.text.slice(list.start, items[0].start))?.[0] ?? "- ";
      return [...edits, insertion(this.#lineEnd(list.end), append.map((item) => `\n${indent}${dash}${item}`).join(""))];
    }
    return remove.size === items.length ? [insertion(list.keyEnd ?? list.start, " []"), ...edits] : edits;
  }
}
