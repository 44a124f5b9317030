import { basename } from "node:path";
import { expandInput } from "../../catalogue/input-files.js";
import { indexDump } from "../../graphs/link-sources/dump/dump-index.js";
import { GraphWriter } from "../../rdf/graph-writer.js";
import { dct, graphIri, voidTerm } from "../../rdf/vocabulary.js";
import { count } from "../../text/count.js";
import type { Importer } from "./importer.js";

/** Imports a dump or a slice of DBpedia. Its graph only describes it: the statements go in an index beside that. */
export const importer: Importer = (draft) => async (inputs, source) => {
  const graph = new GraphWriter(`dbpedia:${source}`);
  const dataset = graphIri(graph.name);
  const before = (await draft.graphs.resources(graph.name)).get(dataset)?.number(voidTerm("triples")) ?? 0;
  const files = (await Promise.all(inputs.map((input) => expandInput(input)))).flat();
  const attachment = draft.temporaryPath();
  const { statements, labels, malformed } = await indexDump(files, attachment, draft.temporaryPath());

  graph.type(dataset, voidTerm("Dataset")).integer(dataset, voidTerm("triples"), statements);
  graph.text(dataset, dct("title"), files.map((file) => basename(file)).join(", "));
  const [added, removed] = [Math.max(0, statements - before), Math.max(0, before - statements)];
  const notes = [`${count(labels, "label")}. \`tagloom link\` or the next run links to them.`];
  if (malformed > 0) notes.push(`Left out ${count(malformed, "line")} with a malformed IRI or escape.`);
  return {
    unit: "triples",
    total: statements,
    added,
    changed: 0,
    removed,
    notes,
    graphs: [{ writer: graph, audience: "named", attachment }],
  };
};
