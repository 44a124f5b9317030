import { basename, dirname, resolve } from "node:path";
import type { ReadOptions } from "../catalogue/input-file.js";
import { TagloomError } from "../errors.js";
import { hasRun, refreshView, runStages } from "../stages/runner/runner.js";
import type { Graphs, Readable } from "../store/graphs.js";
import type { Project } from "../store/project.js";
import type { ImportCounts } from "./imports/importer.js";

export const SOURCE_KINDS = ["catalogue", "ontology", "reference", "dbpedia", "documents"] as const;
export type SourceKind = (typeof SOURCE_KINDS)[number];

export interface Source {
  name: string;
  kind: SourceKind;
  triples: number;
  /** How much the last import held, in `unit`. */
  size: number;
  unit: ImportCounts["unit"];
  /** How it was last read. */
  options: ReadOptions;
}

/** What the manifest recalls of a source's last import. */
export interface LastImport {
  digest?: string;
  /** Its inputs, as seen from the project's folder. */
  origin?: string[];
  size?: Pick<ImportCounts, "unit" | "total">;
  options?: ReadOptions;
}

export function sourcesOf(graphs: Graphs): Source[] {
  return SOURCE_KINDS.flatMap((kind) =>
    graphs.entries(kind).map(({ name, triples, details }) => {
      const { size = { total: triples, unit: "triples" }, options = {} }: LastImport = details ?? {};
      return { name: name.slice(kind.length + 1), kind, triples, size: size.total, unit: size.unit, options };
    }),
  );
}

export async function sources(project: Readable): Promise<Source[]> {
  return sourcesOf(await project.read());
}

/** A source's name as it can stand in an IRI. */
export function sourceName(text: string): string {
  return (
    text
      .normalize("NFC")
      .replace(/[^\p{L}\p{N}._-]+/gu, "-")
      .replace(/^[-.]+|[-.]+$/g, "") || "source"
  );
}

export function defaultSourceName(input: string): string {
  if (input === "-") return "stdin";
  if (/^https?:\/\//.test(input) && URL.canParse(input)) {
    const { host, pathname } = new URL(input);
    return sourceName(host + pathname);
  }
  const beforeGlob = input.includes("*") ? dirname(`${input.slice(0, input.indexOf("*"))}x`) : input;
  return sourceName(
    basename(resolve(beforeGlob))
      .replace(/\.(gz|bz2)$/i, "")
      .replace(/(?<=.)\.[a-z]\w{0,6}$/i, ""),
  );
}

/** Takes a source out, and all that was derived from it. Decisions about it are kept. */
export function removeSource(project: Project, name: string, kind?: SourceKind): Promise<Source> {
  return project.change(async (draft) => {
    const all = sourcesOf(draft.graphs);
    const meant = all.some((source) => source.name === sourceName(name)) ? sourceName(name) : defaultSourceName(name);
    const matches = all.filter((source) => source.name === meant && source.kind === (kind ?? source.kind));
    if (matches.length === 0) {
      const known = all.map((source) => source.name).join(", ") || "none";
      throw new TagloomError("not-found", `No source is named "${name}". The project's sources: ${known}.`);
    }
    if (matches.length > 1) {
      const kinds = matches.map((source) => source.kind).join(" or ");
      throw new TagloomError("usage", `Several sources are named "${name}". Say which with --as ${kinds}.`);
    }
    const [source] = matches;
    draft.drop(`${source.kind}:${source.name}`);
    if (source.kind === "catalogue") draft.drop(`columns:${source.name}`);
    draft.drop("changes");
    await draft.graphs.services.cache.clear();
    await (hasRun(draft.graphs) ? runStages(draft) : refreshView(draft));
    return source;
  });
}
