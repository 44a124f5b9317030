import { extname } from "node:path";
import { TagloomError } from "../errors.js";
import { isRdfFormat, RDF_FORMATS, type RdfFormat, shortFormatName } from "../rdf/formats.js";
import type { Readable } from "../store/graphs.js";
import { count, emit, warn } from "./output.js";

interface ExportArguments {
  out?: string;
  format?: string;
  json: boolean;
  graph?: string[];
  public?: boolean;
  ontology?: boolean;
  catalogue?: boolean;
  source?: string;
  corpus?: boolean;
  sssom?: boolean;
}

function formatName({ format, json, out }: ExportArguments): string | undefined {
  return shortFormatName(format ?? (json ? "json" : extname(out ?? ""))) || undefined;
}

function rdfFormat(args: ExportArguments): RdfFormat {
  const name = formatName(args) ?? "ttl";
  const format = name === "json" ? "jsonld" : name === "xml" ? "rdf" : name;
  if (isRdfFormat(format)) return format;
  throw new TagloomError(
    "usage",
    `"${name}" is not an RDF format. Use --format with one of: ${Object.keys(RDF_FORMATS).join(", ")}.`,
  );
}

const seenBy = async (project: Readable, args: ExportArguments): Promise<Readable> =>
  args.public ? (await import("../actions/public-view.js")).publicView(project) : project;

async function exportOntologyTo(project: Readable, args: ExportArguments): Promise<void> {
  const { exportOntology } = await import("../actions/export-ontology.js");
  const { text, added, removed, leftOut } = await exportOntology(project, rdfFormat(args), args);
  await emit([text], args.out);
  const changes = [...removed.map((line) => `- ${line}`), ...added.map((line) => `+ ${line}`)];
  if (changes.length)
    warn([`${count(added.length, "triple")} added and ${removed.length} removed:`, ...changes].join("\n"));
  if (leftOut)
    warn(`Left out ${count(leftOut, "decision")} that agents made. \`tagloom decisions --agents\` lists them.`);
}

async function piecesOf(project: Readable, args: ExportArguments): Promise<AsyncIterable<string> | string[]> {
  if (args.corpus) {
    const { corpus } = await import("../actions/corpus.js");
    return (await corpus(await seenBy(project, args))).map((document) => `${JSON.stringify(document)}\n`);
  }
  if (args.catalogue) {
    const { exportCatalogue } = await import("../actions/export-catalogue.js");
    return [
      await exportCatalogue(project, { format: formatName(args) as "csv", source: args.source, public: args.public }),
    ];
  }
  if (args.sssom || formatName(args) === "sssom") {
    const { exportSssom } = await import("../actions/export-sssom.js");
    return [await exportSssom(project, args)];
  }
  const { exportRdf } = await import("../actions/export.js");
  return exportRdf(await seenBy(project, args), { format: rdfFormat(args), graphs: args.graph });
}

export async function exportTo(project: Readable, args: ExportArguments): Promise<void> {
  return args.ontology ? exportOntologyTo(project, args) : emit(await piecesOf(project, args), args.out);
}
