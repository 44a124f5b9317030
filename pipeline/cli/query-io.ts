import { existsSync } from "node:fs";
import type { SavedQuery } from "../actions/query.js";
import { TagloomError } from "../errors.js";
import type { ResultTerm, SparqlResults } from "../http/results.js";
import { shortName, xsd } from "../rdf/vocabulary.js";
import type { Value } from "../store/sparql/engine.js";
import { table } from "./output.js";

/** The query that an argument stands for. */
export async function queryText(argument: string, saved: SavedQuery[]): Promise<{ text: string; origin?: string }> {
  const named = saved.find(({ name }) => name === argument);
  if (named) return { text: named.text, origin: named.name };
  if (argument === "-" || existsSync(argument)) {
    const { readText } = await import("../catalogue/input-files.js");
    return { text: await readText(argument), origin: argument === "-" ? undefined : argument };
  }
  if (/^[^\s{<]+$/.test(argument)) {
    throw new TagloomError("not-found", `"${argument}" is no file and no saved query. \`tagloom query\` lists those.`);
  }
  return { text: argument };
}

function valueFrom(text: string): Value {
  const iri = /^<(.*)>$/.exec(text)?.[1] ?? (/^https?:\/\/\S+$/.test(text) ? text : undefined);
  return iri ? { iri } : text;
}

export function bindingsOf(pairs: string[] = []): Record<string, Value> {
  return Object.fromEntries(
    pairs.map((pair) => {
      const [, name, value] = /^\??(\w+)=(.*)$/s.exec(pair) ?? [];
      if (!name) throw new TagloomError("usage", `--bind takes NAME=VALUE, not "${pair}".`);
      return [name, valueFrom(value)];
    }),
  );
}

function cellOf(term?: ResultTerm): string {
  if (!term) return "";
  if (term.type === "bnode") return `_:${term.value}`;
  if (term.datatype === xsd("double") && Number.isFinite(Number(term.value))) return `${Number(term.value)}`;
  return term.type === "uri" ? shortName(term.value) : term.value;
}

export function drawResults({ head: { vars = [] }, results, boolean }: SparqlResults): string[] {
  if (!results) return [`${boolean}`];
  if (results.bindings.length === 0) return ["No results."];
  return table(
    vars,
    results.bindings.map((row) => vars.map((name) => cellOf(row[name]))),
  );
}
