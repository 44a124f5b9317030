import { type Document, isCollection, isNode, isPair, isScalar, parseAllDocuments, visit } from "yaml";
import { messageOf, TagloomError } from "../../errors.js";
import type { InputFile } from "../input-file.js";
import { limits, sizeOf, tooDeep, tooLarge } from "../limits.js";
import type { ParsedTree, ValueSpan } from "./tree.js";

export function parseYaml(file: InputFile, text: string = file.text): ParsedTree[] {
  if (text.length > limits.yamlBytes) throw tooLarge(file.name, limits.yamlBytes, "YAML");
  const refusal = (cause: string): TagloomError => new TagloomError("limit", `${file.name}: ${cause}.`);
  if ((text.match(/[,[{]|[:-]\s/g)?.length ?? 0) > limits.yamlValues) {
    throw refusal(`has more values than the limit for YAML, ${limits.yamlValues}. Split it, or convert it to JSON`);
  }
  if (new RegExp(`[[{](?:\\s*[[{]){${limits.nesting}}`).test(text)) throw tooDeep(file.name);
  let room = text.length + limits.aliasCharacters;
  let aliases = 0;

  // The library's own check for repeated keys takes quadratic time.
  const options = { merge: true, uniqueKeys: false, prettyErrors: false, logLevel: "silent" } as const;
  return parseAllDocuments(text, options).flatMap((document) => {
    const [error] = document.errors;
    if (error?.code === "RESOURCE_EXHAUSTION") throw tooDeep(file.name);
    const inspection = inspect(document, file);
    aliases += inspection.aliases;
    if (aliases > limits.aliases) throw refusal(`has more YAML aliases than the limit of ${limits.aliases}`);
    const fault = error ? { offset: error.pos[0], cause: error.message } : inspection.fault;
    if (fault) {
      file.reject(file.placeAt(fault.offset ?? 0), `not valid YAML (${fault.cause})`);
      return [];
    }
    let value: unknown;
    try {
      value = document.toJS({
        maxAliasCount: limits.aliases,
        reviver: /!!(?:set|omap)|2002:/.test(text) ? asJson : undefined,
      });
    } catch (failure) {
      throw new TagloomError("input", `${file.name}: its YAML aliases cannot be resolved: ${messageOf(failure)}.`);
    }
    const size = sizeOf(value, room);
    if (size === "nesting") throw tooDeep(file.name);
    room -= size;
    if (room < 0) throw refusal(`its YAML aliases expand past the limit of ${limits.aliasCharacters} characters`);
    return [{ value, span: spanOf(text, document.contents) }];
  });
}

/** `!!set` and `!!omap` as a list and a map. */
function asJson(_key: unknown, value: unknown): unknown {
  return value instanceof Set ? [...value] : value instanceof Map ? Object.fromEntries(value) : value;
}

/** A value ends with its last character, not with the line ends and comments that the parser counts in. */
function spanOf(text: string, node: unknown, keyEnd?: number): ValueSpan {
  const child = (item: unknown, index: number): [string, ValueSpan] => {
    if (!isPair(item)) return [`${index}`, spanOf(text, item)];
    return [
      String(item.key),
      spanOf(text, item.value, text.indexOf(":", (isNode(item.key) && item.key.range?.[1]) || 0) + 1),
    ];
  };
  let [start, end] = (isNode(node) && node.range) || [keyEnd ?? 0, keyEnd ?? 0];
  if (isCollection(node) && !node.flow && node.items.length > 0) end = child(node.items.at(-1), 0)[1].end;
  else if (start === end && keyEnd) start = end = keyEnd;
  while (end > start && /\s/.test(text[end - 1])) end--;
  let children: Map<string, ValueSpan> | undefined;
  return {
    start,
    end,
    keyEnd,
    children: () => (children ??= new Map(isCollection(node) ? node.items.map(child) : [])),
  };
}

interface Inspection {
  aliases: number;
  fault?: { offset?: number; cause: string };
}

/** Counts aliases, finds repeated keys, and keeps as text what YAML would turn into another number, such as 007. */
function inspect(document: Document, file: InputFile): Inspection {
  const inspection: Inspection = { aliases: 0 };
  visit(document, {
    Alias() {
      inspection.aliases++;
    },
    Scalar(_key, node) {
      const isReworded = typeof node.value !== "string" && node.value !== null && String(node.value) !== node.source;
      if (isReworded && typeof node.value !== "symbol" && node.source) node.value = node.source;
    },
    Seq(_key, _node, ancestors) {
      if (ancestors.length > 2 * limits.nesting) throw tooDeep(file.name);
    },
    Map(_key, node, ancestors) {
      if (ancestors.length > 2 * limits.nesting) throw tooDeep(file.name);
      const seen = new Set<string | undefined>();
      for (const key of node.items.map((pair) => pair.key).filter(isScalar)) {
        if (seen.has(key.source) && key.source !== "<<") {
          inspection.fault ??= { offset: key.range?.[0], cause: `the key "${key.source}" is repeated` };
        }
        seen.add(key.source);
      }
    },
  });
  return inspection;
}
