import { randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { codeOf, messageOf, TagloomError } from "../../errors.js";
import { DEFAULT_SETTINGS } from "../default-settings.js";
import type { Settings } from "../settings.js";
import { writeDurably } from "./durable-file.js";

const FORMAT_VERSION = 1;

/** "public" and "owner" graphs make up the effective view; a "named" graph is reached only by its name. */
export type Audience = "public" | "owner" | "named";

export interface GraphEntry {
  name: string;
  audience: Audience;
  /** The SHA-256 of the graph's file, which is also its name. */
  hash: string;
  bytes: number;
  triples: number;
  /** Lets a query skip the graphs that cannot match it. */
  predicates: string[];
  /** The SHA-256 of a binary file that is committed and removed with the graph. */
  attachment?: string;
  /** What an import wants to recall about the graph's source, such as a digest of its input. */
  details?: Record<string, unknown>;
}

/** Where each section of a large graph lies in its file, by a digest of what it was written from. */
export interface GraphSections {
  hash: string;
  /** A digest of all that the graph was written from. */
  source?: string;
  /** Its start, its end, its number of triples, and the places of its predicates in the graph's. */
  sections: Record<string, string>;
}

export interface StageRecord {
  /** A digest of all that the stage read when it last ran. */
  fingerprint: string;
  notes: string[];
  sections?: Record<string, GraphSections>;
}

export interface Manifest {
  formatVersion: number;
  /** Tells this project's graphs from others' on a shared store. */
  id: string;
  revision: number;
  settings: Settings;
  graphs: Record<string, GraphEntry>;
  stages: Record<string, StageRecord>;
  /** When each file stopped being current. It stays a while for readers of an earlier revision. */
  retired: Record<string, number>;
}

export const manifestPath = (folder: string): string => join(folder, "manifest.json");

export function emptyManifest(): Manifest {
  const contents = { settings: DEFAULT_SETTINGS, graphs: {}, stages: {}, retired: {} };
  return { formatVersion: FORMAT_VERSION, id: randomUUID(), revision: 0, ...contents };
}

const isHash = (value: unknown): boolean => typeof value === "string" && /^[0-9a-f]{64}$/.test(value);

function parseManifest(text: string, path: string): Manifest {
  const damaged = (cause: string) =>
    new TagloomError("project", `${path} is damaged or is not Tagloom's: ${cause}. Restore it from a backup.`);
  let manifest: Manifest;
  try {
    manifest = JSON.parse(text);
  } catch (error) {
    throw damaged(messageOf(error));
  }
  if (!Number.isInteger(manifest?.formatVersion)) throw damaged("it has no format version");
  if (manifest.formatVersion > FORMAT_VERSION) {
    const versions = `format version ${manifest.formatVersion}, and this Tagloom reads up to ${FORMAT_VERSION}`;
    throw new TagloomError("project", `${path} is from a newer Tagloom: it has ${versions}. Upgrade Tagloom.`);
  }
  for (const part of ["settings", "graphs", "stages", "retired"] as const) {
    if (!(manifest[part] instanceof Object)) throw damaged(`it has no "${part}"`);
  }
  for (const [name, entry] of Object.entries(manifest.graphs)) {
    if (!isHash(entry?.hash) || !isHash(entry.attachment ?? entry.hash)) throw damaged(`graph ${name} names no file`);
  }
  return { ...manifest, settings: { ...DEFAULT_SETTINGS, ...manifest.settings } };
}

export async function readManifest(folder: string): Promise<Manifest | undefined> {
  const path = manifestPath(folder);
  try {
    return parseManifest(await readFile(path, "utf8"), path);
  } catch (error) {
    if (codeOf(error) === "ENOENT") return undefined;
    if (codeOf(error) === "ENOTDIR") throw new TagloomError("project", `${folder} is a file, not a project folder.`);
    throw error;
  }
}

export function writeManifest(folder: string, manifest: Manifest, temporary: string): Promise<void> {
  return writeDurably(manifestPath(folder), [Buffer.from(`${JSON.stringify(manifest, null, 1)}\n`)], temporary);
}
