import type { Link, LinkStatus, LinkTarget } from "../linking/link.js";
import { applyRulings, type LinkRuling } from "../linking/rulings.js";
import type { GraphWriter } from "../rdf/graph-writer.js";
import { shortHash } from "../rdf/iris.js";
import { isBlank } from "../rdf/triple.js";
import { dct, rdfs, skos, tl } from "../rdf/vocabulary.js";
import type { Graphs } from "../store/graphs.js";
import { readConceptIris } from "./concepts.js";
import { REPLAY_GRAPHS, readReplay } from "./replay.js";

export const LINK_GRAPHS: readonly string[] = ["link-candidates", "concepts", ...REPLAY_GRAPHS];

export const predicateOf = ({ relation }: Pick<Link, "relation">): string => skos(`${relation}Match`);

/** Writes the tl:Link that gives a link's standing, score and reason. `from` is its concept, or that concept's topic. */
function writeLink(graph: GraphWriter, base: string, link: Link, from: string = link.concept): void {
  const iri = `${base}link/${shortHash(from.replace(base, ""))}-${shortHash(link.target.iri)}`;
  graph.type(iri, tl("Link")).link(iri, tl("linkFrom"), from).link(iri, tl("target"), link.target.iri);
  graph.text(iri, tl("relation"), link.relation).text(iri, tl("status"), link.status);
  graph.double(iri, tl("linkScore"), link.score).text(iri, tl("linkReason"), link.reason);
}

/** States a link in SKOS, with its record, and marks it if it is a guess. */
export function assertLink(graph: GraphWriter, base: string, link: Link, from: string = link.concept): void {
  writeLink(graph.link(from, predicateOf(link), link.target.iri), base, link, from);
  if (link.status === "machine-made" || link.agent) graph.link(from, tl("unreviewedMatch"), link.target.iri);
}

/** Writes the machine's links, and what their sources say of each target. */
export function writeCandidates(graph: GraphWriter, base: string, links: readonly Link[]): void {
  for (const link of links) writeLink(graph, base, link);
  const labels = new Map<string, string>();
  for (const { iri, title, description, classes } of new Map(
    links.map(({ target }) => [target.iri, target]),
  ).values()) {
    labels.set(iri, title);
    graph.text(iri, rdfs("comment"), description || undefined);
    for (const each of classes) {
      labels.set(each.iri, each.label);
      graph.link(iri, each.isCategory ? dct("subject") : tl("underClass"), each.iri);
    }
  }
  for (const [iri, label] of labels) graph.text(iri, rdfs("label"), label);
}

function readCandidates(graphs: Graphs): Promise<Link[]> {
  return graphs.remember("link-candidates", { reads: ["link-candidates"] }, async (inputs) => {
    const resources = await inputs.resources("link-candidates");
    const labelOf = (iri: string): string => resources.get(iri)?.value(rdfs("label")) ?? iri;
    const targetOf = (iri: string): LinkTarget => {
      const classesBy = (predicate: string, isCategory: boolean) =>
        (resources.get(iri)?.values(predicate) ?? []).map((other) => ({
          iri: other,
          label: labelOf(other),
          isCategory,
        }));
      const classes = [...classesBy(dct("subject"), true), ...classesBy(tl("underClass"), false)];
      return { iri, title: labelOf(iri), description: resources.get(iri)?.value(rdfs("comment")) ?? "", classes };
    };
    return [...resources.values()].flatMap((record): Link[] => {
      const [concept, target, status, reason = ""] = ["linkFrom", "target", "status", "linkReason"].map((term) =>
        record.value(tl(term)),
      );
      if (!concept || !target) return [];
      const score = record.number(tl("linkScore"));
      const relation = record.value(tl("relation")) === "broad" ? "broad" : "close";
      return [{ concept, target: targetOf(target), relation, status: status as LinkStatus, score, reason }];
    });
  });
}

const RELATIONS = new Map(
  (["close", "exact", "broad"] as const).map((relation) => [predicateOf({ relation }), relation]),
);

type ImportedLink = Required<Omit<LinkRuling, "agent">>;

/** The links that imported ontologies give. Reads "ontology". */
export function readImportedLinks(graphs: Graphs): Promise<ImportedLink[]> {
  return graphs.remember("imported-links", { reads: ["ontology"], persist: graphs.has("ontology") }, async (inputs) => {
    const links: ImportedLink[] = [];
    await inputs.scan("ontology", ({ subject: concept, predicate, object: target, literal }) => {
      const relation = RELATIONS.get(predicate);
      if (relation && !literal && !isBlank(target)) links.push({ concept, target, relation, status: "imported" });
    });
    return links;
  });
}

/** Every link of a current concept, asserted or not, after review; a concept's best first. Reads LINK_GRAPHS. */
export function readLinks(graphs: Graphs): Promise<Link[]> {
  return graphs.remember("links", { reads: LINK_GRAPHS }, async (inputs) => {
    const concepts = await readConceptIris(inputs);
    const current = (await readCandidates(inputs)).filter(({ concept }) => concepts.get(concept)?.iri === concept);
    const imported = (await readImportedLinks(inputs)).flatMap((link) => {
      const concept = concepts.get(link.concept)?.iri;
      return concept ? [{ ...link, concept }] : [];
    });
    const replay = await readReplay(inputs);
    const decided = replay.ofType("link").flatMap(({ verdict, ...decision }): LinkRuling[] => {
      const concept = concepts.get(replay.iriOf(decision.concept))?.iri;
      return concept ? [{ ...decision, concept, status: verdict === "accept" ? "accepted" : "rejected" }] : [];
    });
    return applyRulings(current, [...imported, ...decided]);
  });
}
