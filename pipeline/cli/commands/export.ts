import { defineCommand } from "../command.js";
import { exportTo } from "../export-targets.js";

const KINDS = ["graph", "ontology", "catalogue", "corpus", "sssom"];
const flag = (name: string, describe: string) =>
  ({ type: "boolean", describe, conflicts: KINDS.filter((kind) => kind !== name) }) as const;

export default defineCommand({
  command: "export",
  describe: "Write the project as RDF, or give back its ontology or catalogue",
  options: (yargs) =>
    yargs.options({
      out: { type: "string", nargs: 1, alias: "o", describe: "A file, whose extension gives the format" },
      format: {
        type: "string",
        requiresArg: true,
        describe: "ttl, trig, nq, nt, jsonld or rdf; for a catalogue csv, json or jsonl",
      },
      graph: {
        type: "string",
        array: true,
        requiresArg: true,
        describe: "Only this graph, as `status --graphs` lists it",
      },
      public: { type: "boolean", conflicts: "catalogue", describe: "Only what the public may see" },
      ontology: flag("ontology", "The imported ontology with the accepted changes"),
      catalogue: flag("catalogue", "The catalogue with cleaned tags"),
      source: { type: "string", requiresArg: true, implies: "catalogue", describe: "Only this source's rows" },
      corpus: flag("corpus", "The training corpus, as JSON Lines"),
      sssom: flag("sssom", "The links, as SSSOM TSV"),
    }),
  run: (args, { project }) => exportTo(project, args),
});
