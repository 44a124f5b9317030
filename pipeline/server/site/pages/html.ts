import { escapeToBuffer } from "hono/utils/html";

/** Markup, as against text, which is escaped wherever it is put. */
export class Html {
  constructor(readonly markup: string) {}

  toString(): string {
    return this.markup;
  }
}

export const raw = (markup: string): Html => new Html(markup);

function escaped(text: string): string {
  const buffer = [""];
  escapeToBuffer(text, buffer);
  return buffer[0];
}

function markupOf(value: unknown): string {
  if (value instanceof Html) return value.markup;
  if (!Array.isArray(value)) return value == null || typeof value === "boolean" ? "" : escaped(`${value}`);
  let markup = "";
  for (const item of value) markup += markupOf(item);
  return markup;
}

/** A template that escapes its values, joins lists and leaves out `false`. Hono's takes three times as long. */
export function html(strings: TemplateStringsArray, ...values: unknown[]): Html {
  let markup = strings[0];
  for (let at = 0; at < values.length; at++) markup += markupOf(values[at]) + strings[at + 1];
  return new Html(markup);
}
