import { readFileSync } from "node:fs";
import type { Lookups } from "../../linking/propose-links.js";
import { packageFile } from "../../package-files.js";
import type { findAllBundled } from "./lookups.js";

let lookups: Lookups | undefined;

/** What the starter index and the DBpedia ontology have under each of their names. */
export function bundledLookups(): Lookups {
  lookups ??= read();
  return lookups;
}

function read(): Lookups {
  const saved = readFileSync(packageFile("dist/bundled/link-candidates.json"), "utf8");
  const { resources, classes }: ReturnType<typeof findAllBundled> = JSON.parse(saved);
  const starter = new Set(resources.flatMap(([, matches]) => matches.map(({ candidate }) => candidate.iri)));
  return { resources: new Map(resources), starter, classes: new Map(classes), references: [] };
}
