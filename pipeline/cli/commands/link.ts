import type { LinkReport } from "../../actions/link.js";
import type { LinkEntry } from "../../actions/links.js";
import { PREFIXES } from "../../rdf/vocabulary.js";
import { defineCommand } from "../command.js";
import { amount, text } from "../options.js";
import { count, number, table } from "../output.js";

const MOST_LISTED = 20;

/** As `accept` and `reject` take it. */
const shortIri = (iri: string): string => iri.replace(PREFIXES.dbr, "dbr:").replace(PREFIXES.dbo, "dbo:");

function drawLinks(entries: LinkEntry[]): string[] {
  if (entries.length === 0) return ["No links."];
  return table(
    ["Concept", "Link", "Match", "Status", "Score", "Reason"],
    entries.map(({ label, target, relation, status, score, reason }) => [
      label,
      shortIri(target),
      relation,
      status,
      score?.toFixed(2),
      reason,
    ]),
  );
}

function drawReport({ concepts, asked, links }: LinkReport, all: boolean): string[] {
  const published = links.filter((entry) => entry.published);
  const linked = new Set(published.map(({ concept }) => concept));
  const unsure = new Set(
    links.filter(({ concept, status }) => status === "proposed" && !linked.has(concept)).map(({ concept }) => concept),
  );
  const hidden = all ? 0 : published.length - MOST_LISTED;
  return [
    ...(published.length > 0 ? drawLinks(all ? published : published.slice(0, MOST_LISTED)) : []),
    ...(hidden > 0 ? [`and ${number(hidden)} more, which --all lists`] : []),
    ...(asked === undefined ? [] : [`The endpoint was asked about ${count(asked, "new spelling")}.`]),
    `${number(linked.size)} of ${count(concepts, "concept")} linked.`,
    ...(unsure.size > 0 ? [`Unsure of ${number(unsure.size)} more: tagloom link --review`] : []),
  ];
}

export default defineCommand({
  command: "link [concept]",
  describe: "Link concepts to DBpedia and to imported references",
  options: (yargs) =>
    yargs.positional("concept", { type: "string", describe: "Show this concept's links and runners-up" }).options({
      endpoint: text("A DBpedia SPARQL endpoint to send the labels to"),
      refresh: { type: "boolean", implies: "endpoint", describe: "Replace what the endpoint answered before" },
      timeout: { ...amount("Seconds to wait for an answer (130)"), implies: "endpoint" },
      review: { type: "boolean", conflicts: "concept", describe: "List the links most worth a decision" },
      all: { type: "boolean", describe: `List more than the first ${MOST_LISTED}` },
    }),
  async run({ concept, endpoint, refresh, timeout, review, all = false }, { project, show }) {
    const { link } = await import("../../actions/link.js");
    const { links, linksToReview } = await import("../../actions/links.js");
    const report = await link(project, {
      endpoint,
      refresh,
      timeoutMs: timeout === undefined ? undefined : timeout * 1000,
    });
    if (concept !== undefined) show(await links(project, { concept }), drawLinks);
    else if (review)
      show(await linksToReview(project), (entries) => drawLinks(all ? entries : entries.slice(0, MOST_LISTED)));
    else show(report, () => drawReport(report, all));
  },
});
