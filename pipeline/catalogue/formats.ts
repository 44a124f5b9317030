import type { Syntax } from "./each-file.js";
import type { CatalogueReader } from "./reader.js";
import { readTrees } from "./readers/structured.js";
import { parseJson, parseJsonLines } from "./syntax/json.js";

export const catalogueSyntaxes: Syntax<CatalogueReader>[] = [
  { extensions: ["xlsx", "xlsm"], start: /^PK\p{Cc}{2}$/u, read: lazily(() => import("./readers/workbook.js")) },
  {
    extensions: ["json", "jsonld"],
    start: /^\s*(?:\[\s*)?\{\s*["}]|^\s*\[\s*\]/,
    read: (file) => readTrees(parseJson(file), "JSON", file),
  },
  { extensions: ["jsonl", "ndjson"], read: (file) => readTrees(parseJsonLines(file), "JSON Lines", file) },
  {
    extensions: ["rdf", "ttl", "turtle", "trig", "nt", "nq", "n3", "owl", "xml"],
    start: /^\s*(?:@?prefix\s+[\w.-]*:|@?base\s*<|<\?xml|<rdf:RDF|(?:<[^\s<>]*>|_:\S+)\s+(?:<|a\s))/i,
    read: lazily(() => import("./readers/rdf.js")),
  },
  { extensions: ["md", "markdown", "mdx"], read: lazily(() => import("./readers/markdown.js")) },
  {
    extensions: ["yaml", "yml"],
    start:
      /^\s*(?:---|%YAML|(?:- +)?["']?[\w@-]+["']?:(?:\s*\n\s*(?:-\s|[\w"'].*:\s)| .*\n\s*(?:- +)?["']?[\w@-]+["']?:\s))/,
    read: async (file) => readTrees((await import("./syntax/yaml.js")).parseYaml(file), "YAML", file),
  },
  { extensions: ["csv", "tsv", "tab", "psv"], start: /^/, read: lazily(() => import("./readers/delimited.js")) },
];

/** A reader whose packages are loaded only when a file needs them. */
function lazily(load: () => Promise<{ read: CatalogueReader }>): CatalogueReader {
  return async (file) => (await load()).read(file);
}
