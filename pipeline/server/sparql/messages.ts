import type { ErrorKind } from "../../errors.js";
import type { Manifest } from "../../store/folder/manifest.js";
import type { RdfFormat, ResultFormat } from "../../store/rdf/formats.js";
import type { DatasetDescription } from "../../store/sparql/dataset.js";

/** A view, in a form that crosses to a worker. The manifest names all that the worker can reach. */
export interface Snapshot {
  serial: number;
  folder: string;
  manifest: Manifest;
  /** The graphs that are in no file, by hash. */
  unsaved: Map<string, Uint8Array[]>;
  storedBase: string;
}

export interface QueryRequest {
  text: string;
  dataset?: DatasetDescription;
  /** What the client accepts for each kind of query. Only the worker finds out which kind this is. */
  formats: { table?: ResultFormat; triples?: RdfFormat };
}

export interface QueryTask extends QueryRequest {
  allowedHosts: string[];
  maxResultBytes: number;
}

export interface Answer {
  mediaType: string;
  body: string;
}

/** An error's class does not cross from a worker, so it goes as data. */
export interface Refusal {
  refused: ErrorKind | "format";
  message: string;
}
