import { defineCommand } from "../command.js";
import { list, text } from "../options.js";
import { emit, table } from "../output.js";
import { bindingsOf, drawResults, queryText } from "../query-io.js";
import { warnIfStale } from "../staleness.js";

export default defineCommand({
  command: "query [sparql]",
  describe: "Run SPARQL, or list the saved queries",
  options: (yargs) =>
    yargs
      .positional("sparql", {
        type: "string",
        describe: "A query, a file, a saved query's name, or - for standard input",
      })
      .nargs("sparql", 1)
      .options({
        format: text("table, json, xml, csv or tsv; for triples ttl, nt, jsonld or rdf"),
        bind: list("Give a variable a value: concept=Travel"),
        endpoint: text("The URL for a query's SERVICE ?endpoint"),
        source: list("An RDF file or URL to query beside the project"),
      }),
  async run(args, { project, json, show }) {
    const { givesTriples, query, savedQueries } = await import("../../actions/query.js");
    if (args.sparql === undefined) {
      return show(await savedQueries(), (saved) =>
        table(
          ["Name", "What it answers"],
          saved.map(({ name, description }) => [name, description]),
        ),
      );
    }
    const { parseQuery } = await import("../../store/sparql/syntax.js");
    const { shortFormatName } = await import("../../rdf/formats.js");
    const { text, origin } = await queryText(args.sparql, await savedQueries());
    const parsed = parseQuery(text, origin);
    const asked = json ? "json" : shortFormatName(args.format ?? "table");
    const format = (asked === "table" ? undefined : asked) as "json" | undefined;
    const bind = { ...bindingsOf(args.bind), ...(args.endpoint && { endpoint: { iri: args.endpoint } }) };
    const { body } = await query(project, parsed, { format, bind, sources: args.source, oneOff: true });
    if (!format && !givesTriples(parsed)) show(JSON.parse(body), drawResults);
    else await emit([body, body.endsWith("\n") ? "" : "\n"]);
    await warnIfStale(project);
  },
});
