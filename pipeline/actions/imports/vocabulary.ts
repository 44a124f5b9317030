import { eachFile, type Syntax } from "../../catalogue/each-file.js";
import { parseRdf, type RdfContent } from "../../catalogue/rdf-file.js";
import { skippedNotes } from "../../catalogue/reading-notes.js";
import { TagloomError } from "../../errors.js";
import { GraphWriter } from "../../rdf/graph-writer.js";
import { shortHash } from "../../rdf/iris.js";
import { triplesOf } from "../../rdf/rdfjs.js";
import { formatTriple, type Triple } from "../../rdf/triple.js";
import { vocabularyOf } from "../../taxonomy/vocabulary.js";
import { count } from "../../text/count.js";
import { compareImports, type Importer } from "./importer.js";

const RDF_FILES: Syntax<typeof parseRdf>[] = [
  { extensions: "ttl turtle trig nt nq n3 rdf rdfs owl skos xml json jsonld".split(" "), start: /^/, read: parseRdf },
];

const contentsOf = (triples: Triple[]): Map<string, string> =>
  new Map(triples.map((triple) => [formatTriple(triple), ""]));

/** Imports an ontology to extend, or a reference to consult. */
export const importer: Importer = (draft) => async (inputs, source, options) => {
  const graph = new GraphWriter(`${options.as}:${source}`);
  const readings: RdfContent[] = [];
  const left = await eachFile(inputs, { ...options, format: undefined }, RDF_FILES, async (file, read) => {
    readings.push(await read(file));
  });
  const place = inputs.join(", ");
  const quads = readings.flatMap((reading) => reading.quads);
  const triples = triplesOf(quads, shortHash(graph.name), place);
  const { terms, edges } = vocabularyOf(triples);
  if (terms.length === 0) throw new TagloomError("input", `${place} has no SKOS concept and no RDFS or OWL class.`);

  const changes = compareImports(contentsOf(await draft.graphs.triples(graph.name)), contentsOf(triples));
  const prefixes = Object.fromEntries(readings.flatMap((reading) => Object.entries(reading.prefixes)));
  const audience = options.as === "ontology" ? "public" : "named";
  return {
    graphs: [{ writer: graph.addAll(triples), audience, details: { prefixes } }],
    unit: "triples",
    ...changes,
    notes: [
      `${count(terms.length, "concept")} and ${count(edges.length, "is-a statement")}`,
      ...skippedNotes(left, "RDF"),
    ],
  };
};
