import { readFileSync } from "node:fs";
import { packageFile } from "../../package-files.js";

/** A class, concept, category or resource of an ontology that is only consulted. */
export interface ReferenceClass {
  iri: string;
  labels: string[];
  parents: string[];
}

/** The classes of the DBpedia ontology and of schema.org. */
export function bundledClasses(): ReferenceClass[] {
  return JSON.parse(readFileSync(packageFile("dist/bundled/classes.json"), "utf8"));
}
