import type { Preview } from "../../actions/preview.js";
import type { Source, SourceKind } from "../../actions/sources.js";
import { messageOf } from "../../errors.js";
import type { InputOf } from "../../server/workbench/calls.js";
import { Cell } from "../shell/cell.js";
import { status } from "../shell/project.js";
import { call, upload } from "../shell/server.js";

export type UploadOptions = InputOf<"preview">["options"];

/** A file that waits for the user to confirm its import. */
export interface PendingFile {
  key: number;
  name: string;
  as: SourceKind;
  options: UploadOptions;
  /** Once it has arrived: the server's id for it, and the name that it gives a source. */
  arrival?: { upload: string; source: string };
  /** The source that it replaces, or "" if it adds one. Undefined while nothing has settled that. */
  replaces?: string;
  /** Once set, `options` and `replaces` are no longer guessed at. */
  hasOwnOptions?: boolean;
  hasOwnTarget?: boolean;
  error?: string;
}

export const pending = new Cell<PendingFile[]>([]);
let filesSeen = 0;

export const amend = (key: number, changes: Partial<PendingFile>): void =>
  pending.set(pending.value.map((file) => (file.key === key ? { ...file, ...changes } : file)));

export const sourcesOfKind = (as: SourceKind): Source[] =>
  status.value.value?.sources.filter(({ kind }) => kind === as) ?? [];

function optionsOf({ options }: Source): UploadOptions {
  const { fields, skipInvalid, tagSeparator, encoding, recordsAt, sheet } = options;
  return { fields, skipInvalid, tagSeparator, encoding, recordsAt, sheet };
}

/** To replace a source is also to read the file as that source was read. */
export function replacing(name: string, as: SourceKind): Partial<PendingFile> {
  const source = sourcesOfKind(as).find((one) => one.name === name);
  return { as, replaces: source?.name, options: source ? optionsOf(source) : {} };
}

/** Next week's file has another name. It is known by its columns, and then by its records. */
export function betterGuess(
  file: PendingFile,
  { problem, columns, matches, total }: Preview,
): Partial<PendingFile> | undefined {
  const sources = sourcesOfKind(file.as);
  if (!file.hasOwnOptions) {
    if (problem && file.replaces) return { options: {}, hasOwnOptions: true };
    const alike = sources.find(({ options }) => {
      const named = Object.values(options.fields ?? {})
        .flat()
        .filter(Boolean);
      return named.length > 0 && named.every((column) => columns.includes(column));
    });
    if (alike && !file.replaces) return { options: optionsOf(alike), hasOwnOptions: true };
  }
  if (problem || file.hasOwnTarget) return undefined;
  if (file.replaces && matches.some(({ source }) => source === file.replaces)) return undefined;
  const [closest] = matches;
  const size = sources.find(({ name }) => name === closest?.source)?.size ?? 0;
  if (!closest || closest.shared < 2 || closest.shared * 2 <= Math.min(total, size)) return { replaces: "" };
  return file.hasOwnOptions ? { replaces: closest.source } : replacing(closest.source, file.as);
}

/** The name under which the file would be a source of its own. */
export function freeName({ arrival, as }: PendingFile): string {
  const taken = new Set(sourcesOfKind(as).map(({ name }) => name));
  let name = arrival?.source ?? "";
  for (let copy = 2; taken.has(name); copy++) name = `${arrival?.source}-${copy}`;
  return name;
}

/** A first guess, which the user confirms. */
function kindOf(name: string): SourceKind {
  if (/\.(ttl|owl|rdf|nt|nq|n3|trig)(\.gz)?$/i.test(name)) return "ontology";
  return /^(documents|corpus)\b|\.(txt|md|markdown|html?)(\.gz)?$/i.test(name) ? "documents" : "catalogue";
}

export async function addFile(file: File): Promise<void> {
  const key = filesSeen++;
  pending.set([...pending.value, { key, name: file.name, as: kindOf(file.name), options: {} }]);
  try {
    const id = await upload(file);
    const source = (await call("sourceName", { upload: id })).value;
    const as = pending.value.find((one) => one.key === key)?.as ?? "catalogue";
    amend(key, { arrival: { upload: id, source }, ...replacing(source, as) });
  } catch (error) {
    amend(key, { error: messageOf(error) });
  }
}
