import { stripVTControlCharacters } from "node:util";
import { Lexer, type Tokens } from "marked";
import type { InputFile } from "../input-file.js";
import { plainText } from "../plain-text.js";
import { rankOfName, rolesAmong } from "../rows/field-names.js";
import { type RawRow, withGroups } from "../rows/read-rows.js";

interface HeadedTable {
  table: Tokens.Table;
  headings: string[];
  line: number;
}

const apiWord = /\b(?:apis?|services?)\b/i;
const linkIn = (cell?: Tokens.TableCell): string | undefined =>
  /\]\(<?(https?:(?:[^()\s>]|\([^()\s]*\))+)/.exec(cell?.text ?? "")?.[1];

/**
 * The rows of a page's tables of APIs, each with the headings above it as its categories. With `mustBePlain`, only a
 * table with a column such as "API" counts, and not one of parameters.
 */
export function rowsOfTables(file: InputFile, body: string, mustBePlain: boolean): RawRow[] {
  const tables = tablesIn(body, file.lineAt(file.text.length - body.length)).filter(({ table }) => {
    const names = table.header.map(({ text }) => plainText(text));
    const roles = rolesAmong(names, file.options);
    const isPlain = names.some((name) => apiWord.test(name) && rankOfName(name, "name") !== undefined);
    return roles.includes("name") && roles.length > 1 && (isPlain || !mustBePlain);
  });
  // A heading over all the tables is the list's own title.
  const titles = new Set(
    tables[0]?.headings.filter((title) => tables.every(({ headings }) => headings.includes(title))),
  );
  const isSubject = (heading: string, depth: number): boolean =>
    tables.length > 1 ? !titles.has(heading) : depth > 1 && !apiWord.test(heading);

  return tables.flatMap(({ table, headings, line }) => {
    const names = table.header.map(({ text }) => plainText(text));
    const nameColumn = names.findIndex((name) => rankOfName(name, "name") !== undefined);
    const hasUrl = rolesAmong(names, file.options).includes("url");
    const groups = headings.filter(isSubject);
    return table.rows.map((cells, index): RawRow => {
      const textOf = (column: number): string =>
        (rankOfName(names[column], "url") !== undefined && linkIn(cells[column])) || plainText(cells[column].text);
      const fields = Object.fromEntries(names.map((name, column) => [name, textOf(column)]));
      if (!hasUrl) fields.url = linkIn(cells[nameColumn]) ?? "";
      return { fields: withGroups(fields, groups), place: () => `line ${line + 2 + index}` };
    });
  });
}

function tablesIn(markdown: string, firstLine: number): HeadedTable[] {
  const tables: HeadedTable[] = [];
  const headings: string[] = [];
  let line = firstLine;
  // Only the blocks are needed: inline markup is left to `plainText`.
  for (const token of new Lexer().blockTokens(stripVTControlCharacters(markdown), [])) {
    if (token.type === "heading") {
      headings.length = token.depth;
      headings[token.depth] = plainText(token.text).replace(/^[^\p{L}\p{N}.]+/u, "");
    }
    if (token.type === "table") tables.push({ table: token as Tokens.Table, headings: headings.slice(), line });
    line += token.raw.split("\n").length - 1;
  }
  return tables;
}
