import { parentPort } from "node:worker_threads";
import { obtain } from "../collections.js";
import type { Manifest } from "../store/folder/manifest.js";
import { Graphs } from "../store/graphs.js";
import { Project } from "../store/project.js";

/** Graphs in a form that crosses to a worker. The manifest names all that the worker can reach. */
export interface Snapshot {
  folder: string;
  references?: boolean;
  manifest: Manifest;
  /** The graphs that are in no file, by hash, in memory that all workers share. */
  unsaved: Map<string, Uint8Array[]>;
}

/** The chunks move into shared memory in place, so that they are copied once and held once. */
function shared(chunks: Buffer[]): Buffer[] {
  for (const [at, chunk] of chunks.entries()) {
    if (chunk.buffer instanceof SharedArrayBuffer) continue;
    chunks[at] = Buffer.from(new SharedArrayBuffer(chunk.length));
    chunks[at].set(chunk);
  }
  return chunks;
}

export function snapshotOf({ folder, options }: Project, graphs: Graphs): Snapshot {
  const unsaved: Snapshot["unsaved"] = new Map();
  for (const { hash } of graphs.entries()) {
    const chunks = graphs.unsaved.get(hash);
    if (chunks) unsaved.set(hash, shared(chunks));
  }
  return { folder, references: options.references, manifest: graphs.manifest, unsaved };
}

const projects = new Map<string, Project>();

/** A worker's own handle on a project, which keeps its caches from one task to the next. */
export const projectAt = ({ folder, references }: Snapshot): Project =>
  obtain(
    projects,
    folder,
    () => new Project(folder, { references, onProgress: (step) => parentPort?.postMessage({ step }) }),
  );

export function graphsOf(snapshot: Snapshot, project: Project = projectAt(snapshot)): Graphs {
  const { manifest, unsaved } = snapshot;
  const asBuffer = ({ buffer, byteOffset, length }: Uint8Array) => Buffer.from(buffer, byteOffset, length);
  const chunks = new Map([...unsaved].map(([hash, pieces]) => [hash, pieces.map(asBuffer)]));
  return new Graphs(project.services, manifest, chunks);
}
