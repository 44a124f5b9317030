import { TagloomError } from "../errors.js";
import type { InputFile } from "./input-file.js";
import type { CatalogueReader } from "./reader.js";
import { readTrees } from "./readers/structured.js";
import { parseJson, parseJsonLines } from "./syntax/json.js";

interface CatalogueSyntax {
  /** The first is the format's name; `--format` takes any. */
  extensions: string[];
  /** How a file with no telling extension starts. */
  start?: RegExp;
  read: CatalogueReader;
}

const zipSignature = "PK\x03\x04";

/** Every catalogue syntax. A file with no telling extension gets the first whose start it has. */
const formats: CatalogueSyntax[] = [
  {
    extensions: ["xlsx", "xlsm"],
    start: new RegExp(`^${zipSignature}`),
    read: lazily(() => import("./readers/workbook.js")),
  },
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

export function isCatalogueExtension(extension: string): boolean {
  return formats.some(({ extensions }) => extensions.includes(extension));
}

export function readerFor(file: InputFile): CatalogueReader {
  const { format } = file.options;
  const named = formats.find(({ extensions }) => extensions.includes(format?.toLowerCase() ?? file.extension));
  if (named) return named.read;
  if (format !== undefined) {
    const known = formats.map(({ extensions }) => extensions[0]).join(", ");
    throw new TagloomError("usage", `--format: "${format}" is not one of ${known}.`);
  }
  if (["xls", "ods", "numbers"].includes(file.extension)) {
    throw new TagloomError("input", `${file.name}: this kind of workbook is not read. Save it as .xlsx or .csv.`);
  }
  const signature = file.bytes.toString("latin1", 0, 4);
  const opening = signature === zipSignature ? signature : file.text.slice(0, 4000).replace(/^\s*(?:#.*\s+)*/, "");
  return (formats.find(({ start }) => start?.test(opening)) as CatalogueSyntax).read;
}
