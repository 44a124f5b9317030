import type { RdfFormat, ResultFormat } from "../../rdf/formats.js";
import type { DatasetDescription } from "../../store/sparql/dataset.js";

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
