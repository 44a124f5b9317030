import { obtain } from "../collections.js";
import { type ErrorKind, TagloomError } from "../errors.js";
import type { Manifest } from "../store/folder/manifest.js";
import { Graphs } from "../store/graphs.js";
import { Project } from "../store/project.js";
import type { Move } from "./rebase.js";
import type { View } from "./views.js";

/** A view's graphs, in a form that crosses to a worker. The manifest names all that the worker can reach. */
export interface Snapshot {
  serial: number;
  folder: string;
  manifest: Manifest;
  /** The graphs that are in no file, by hash, in memory that all workers share. */
  unsaved: Map<string, Uint8Array[]>;
  move: Move;
}

/** An error's class does not cross from a worker, so it comes back as data. */
export interface Refusal {
  refused: ErrorKind | "format";
  message: string;
}

function shared(bytes: Uint8Array): Uint8Array {
  const copy = new Uint8Array(new SharedArrayBuffer(bytes.length));
  copy.set(bytes);
  return copy;
}

export async function snapshotOf({ serial, folder, saved, move }: View, graphs: Graphs): Promise<Snapshot> {
  const unsaved: Snapshot["unsaved"] = new Map();
  for (const entry of graphs.entries()) {
    if (!saved.has(entry.hash)) unsaved.set(entry.hash, (await graphs.chunks(entry)).map(shared));
  }
  return { serial, folder, manifest: graphs.manifest, unsaved, move };
}

const projects = new Map<string, Project>();

/** A worker's own handle on a project, which keeps its caches from one task to the next. */
export const projectAt = (folder: string): Project => obtain(projects, folder, () => new Project(folder));

export function graphsOf({ folder, manifest, unsaved }: Snapshot): Graphs {
  const asBuffer = ({ buffer, byteOffset, length }: Uint8Array) => Buffer.from(buffer, byteOffset, length);
  const chunks = new Map([...unsaved].map(([hash, pieces]) => [hash, pieces.map(asBuffer)]));
  return new Graphs(projectAt(folder).services, manifest, chunks);
}

export async function orRefusal<Result>(work: () => Promise<Result>): Promise<Result | Refusal> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof TagloomError) return { refused: error.kind, message: error.message };
    throw error;
  }
}
