import { stringify as toTable } from "csv-stringify/sync";
import { stringify as toYaml } from "yaml";
import { withFormulaGuard } from "../catalogue/formula-guard.js";
import { obtain } from "../collections.js";
import { readConcepts } from "../graphs/concepts.js";
import { namespaceOf } from "../linking/titles.js";
import { PREFIXES, skos, tl } from "../rdf/vocabulary.js";
import type { Readable } from "../store/graphs.js";
import { links } from "./links.js";
import { publicView } from "./public-view.js";

const COLUMNS = [
  "subject_id",
  "subject_label",
  "predicate_id",
  "predicate_modifier",
  "object_id",
  "object_label",
  "mapping_justification",
  "confidence",
  "comment",
];

const JUSTIFICATIONS = {
  "machine-made": "semapv:CompositeMatching",
  imported: "semapv:UnspecifiedMatching",
  accepted: "semapv:ManualMappingCuration",
  rejected: "semapv:ManualMappingCuration",
};

/** The asserted links as SSSOM/TSV, with the rejected ones as negated mappings. The public gets neither those nor reasons. */
export async function exportSssom(project: Readable, options: { public?: boolean } = {}): Promise<string> {
  const graphs = await project.read();
  const seen = options.public ? await publicView(graphs) : graphs;
  const [concepts, stated] = [await readConcepts(seen), await seen.resources("links")];
  const known = Object.entries({ ...PREFIXES, concept: `${graphs.base}concept/` });
  const prefixes = new Map<string, string>([
    [PREFIXES.skos, "skos"],
    ["https://w3id.org/semapv/vocab/", "semapv"],
  ]);
  let invented = 0;
  function curie(iri: string): string {
    const namespace = namespaceOf(iri);
    const name = () => known.find(([, start]) => start === namespace)?.[0] ?? `ns${++invented}`;
    return `${obtain(prefixes, namespace, name)}:${iri.slice(namespace.length)}`;
  }
  const cell = (text: string): string => withFormulaGuard(text.replace(/\s+/g, " "));

  const rows = (await links(graphs)).flatMap(({ status, ...link }) => {
    const says = (predicate: string) => stated.get(link.concept)?.values(predicate).includes(link.target);
    if (status === "proposed" || (options.public && !says(skos(`${link.relation}Match`)))) return [];
    const isMachines = status === "machine-made";
    const subject = [curie(link.concept), cell(concepts.labelOf(link.concept))];
    const predicate = [`skos:${link.relation}Match`, status === "rejected" ? "Not" : ""];
    const object = [curie(link.target), cell(link.targetLabel)];
    const grounds = [
      JUSTIFICATIONS[!isMachines && says(tl("unreviewedMatch")) ? "imported" : status],
      isMachines ? link.score?.toFixed(3) : "",
      isMachines && !options.public ? cell(link.reason) : "",
    ];
    return [[...subject, ...predicate, ...object, ...grounds]];
  });
  const { license = "" } = graphs.settings;
  const metadata = {
    curie_map: Object.fromEntries([...prefixes].map(([namespace, name]) => [name, namespace]).sort()),
    mapping_set_id: `${graphs.base}link/mappings`,
    license: /^https?:/.test(license) ? license : "https://w3id.org/sssom/license/unspecified",
    mapping_tool: "Tagloom",
  };
  return toYaml(metadata, { lineWidth: 0 }).replace(/^(?=.)/gm, "#") + toTable([COLUMNS, ...rows], { delimiter: "\t" });
}
