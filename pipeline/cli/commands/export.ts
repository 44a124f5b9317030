import { defineCommand } from "../command.js";
import { exportTo } from "../export-targets.js";
import { flag, list, text } from "../options.js";

const KINDS = ["graph", "ontology", "catalogue", "corpus", "sssom"];
const kind = (name: string, describe: string) => ({
  ...flag(describe),
  conflicts: KINDS.filter((one) => one !== name),
});

export default defineCommand({
  command: "export",
  describe: "Write the project as RDF, or give back its ontology or catalogue",
  options: (yargs) =>
    yargs.options({
      out: { type: "string", nargs: 1, alias: "o", describe: "A file, whose extension gives the format" },
      format: text("ttl, trig, nq, nt, jsonld or rdf; for a catalogue csv, json or jsonl"),
      graph: list("Only this graph, as `status --graphs` lists it"),
      public: flag("Only what the public may see"),
      ontology: kind("ontology", "The imported ontology with the accepted changes"),
      catalogue: kind("catalogue", "The catalogue with cleaned tags"),
      source: { ...text("Only this source's rows"), implies: "catalogue" },
      corpus: kind("corpus", "The training corpus, as JSON Lines"),
      sssom: kind("sssom", "The links, as SSSOM TSV"),
    }),
  run: (args, { project }) => exportTo(project, args),
});
