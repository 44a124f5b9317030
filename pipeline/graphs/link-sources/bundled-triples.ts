import { readFileSync } from "node:fs";
import { Parser } from "n3";
import { remembering } from "../../collections.js";
import { packageFile } from "../../package-files.js";
import type { Triple } from "../../rdf/triple.js";
import { RDF_TYPE } from "../../rdf/vocabulary.js";

const read = remembering((file: string): Triple[] => {
  return new Parser()
    .parse(readFileSync(packageFile(file), "utf8"))
    .filter(({ predicate }) => predicate.value !== RDF_TYPE)
    .map(({ subject, predicate, object }) => ({
      subject: subject.value,
      predicate: predicate.value,
      object: object.value,
      ...(object.termType === "Literal" && { literal: true, language: object.language }),
    }));
});

export const starterIndex = (): Triple[] => read("ontologies/starter-index.ttl");

export const dbpediaOntology = (): Triple[] => read("dist/bundled/dbo.nt");
