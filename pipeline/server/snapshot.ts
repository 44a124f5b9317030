import { parentPort } from "node:worker_threads";
import { obtain } from "../collections.js";
import type { Manifest } from "../store/folder/manifest.js";
import { Graphs } from "../store/graphs.js";
import { Project } from "../store/project.js";
import type { Move } from "./rebase.js";
import { perView, type View } from "./views.js";

/** A view's graphs, in a form that crosses to a worker. The manifest names all that the worker can reach. */
export interface Snapshot {
  serial: number;
  folder: string;
  references?: boolean;
  manifest: Manifest;
  /** The graphs that are in no file, by hash, in memory that all workers share. */
  unsaved: Map<string, Uint8Array[]>;
  move: Move;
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

function snapshotOf({ serial, project, move }: View, graphs: Graphs): Snapshot {
  const unsaved: Snapshot["unsaved"] = new Map();
  for (const { hash } of graphs.entries()) {
    const chunks = graphs.unsaved.get(hash);
    if (chunks) unsaved.set(hash, shared(chunks));
  }
  const { folder, options } = project;
  return { serial, folder, references: options.references, manifest: graphs.manifest, unsaved, move };
}

export const workingSnapshot = perView(async (view) => snapshotOf(view, view.working));
export const shownSnapshot = perView(async (view) => snapshotOf(view, await view.shown()));

const projects = new Map<string, Project>();

/** A worker's own handle on a project, which keeps its caches from one task to the next. */
export const projectAt = ({ folder, references }: Snapshot): Project =>
  obtain(
    projects,
    folder,
    () => new Project(folder, { references, onProgress: (step) => parentPort?.postMessage({ step }) }),
  );

export function graphsOf(snapshot: Snapshot): Graphs {
  const { manifest, unsaved } = snapshot;
  const asBuffer = ({ buffer, byteOffset, length }: Uint8Array) => Buffer.from(buffer, byteOffset, length);
  const chunks = new Map([...unsaved].map(([hash, pieces]) => [hash, pieces.map(asBuffer)]));
  return new Graphs(projectAt(snapshot).services, manifest, chunks);
}
