import { obtain } from "../collections.js";
import type { GraphWriter } from "../rdf/graph-writer.js";
import { shortHash } from "../rdf/iris.js";
import { dct, rdfs, tl } from "../rdf/vocabulary.js";
import type { Graphs } from "../store/graphs.js";
import type { Register, SpellingGroup } from "../taxonomy/register.js";
import type { LikelySynonym } from "../taxonomy/spellings/group-spellings.js";

/** The catalogue's tags as the machine grouped them, before any decision. */
export interface Spellings {
  groups: Required<SpellingGroup>[];
  successors: Map<string, string>;
  likelySynonyms: LikelySynonym[];
}

export function writeSpellings(graph: GraphWriter, spellings: Spellings, base: string): void {
  for (const group of spellings.groups) for (const tag of group.spellings) graph.text(group.iri, tl("tag"), tag);
  for (const [iri, successor] of spellings.successors) graph.link(iri, dct("isReplacedBy"), successor);
  writeSynonyms(graph, spellings.likelySynonyms, base);
}

export function writeSynonyms(graph: GraphWriter, synonyms: readonly LikelySynonym[], base: string): void {
  for (const { spelling, other, probability, reason, merged } of synonyms) {
    const iri = `${base}assertion/same-${shortHash(`${spelling}\n${other}`)}`;
    graph.text(iri, tl("subjectLabel"), spelling).text(iri, tl("objectLabel"), other);
    graph.double(iri, tl("probability"), probability).text(iri, rdfs("comment"), reason);
    graph.text(iri, tl("status"), merged ? "machine-made" : undefined);
  }
}

/** Reads "spellings", or the graph that has only what a sentence model takes for synonyms. */
export function readSpellings(graphs: Graphs, graph: "spellings" | "near-synonyms" = "spellings"): Promise<Spellings> {
  return graphs.remember(graph, { reads: [graph] }, async (inputs) => {
    const found: Spellings = { groups: [], successors: new Map(), likelySynonyms: [] };
    for (const [iri, resource] of await inputs.resources(graph)) {
      const [successor, spelling, other = "", reason = ""] = [
        dct("isReplacedBy"),
        tl("subjectLabel"),
        tl("objectLabel"),
        rdfs("comment"),
      ].map((property) => resource.value(property));
      if (successor) found.successors.set(iri, successor);
      else if (spelling)
        found.likelySynonyms.push({
          spelling,
          other,
          reason,
          probability: resource.number(tl("probability")),
          merged: resource.value(tl("status")) !== undefined,
        });
      else found.groups.push({ iri, spellings: resource.values(tl("tag")) });
    }
    return found;
  });
}

export function writeRegister(graph: GraphWriter, { minted, last, seen }: Register): void {
  for (const [key, iri] of minted) graph.text(iri, tl("mintedFor"), key);
  for (const [key, iri] of last) graph.text(iri, tl("lastSpeltAs"), key);
  for (const [iri, { spelling, apis }] of seen) {
    graph.text(iri, tl("lastTypedAs"), spelling);
    for (const api of apis) graph.link(iri, tl("lastSeenOn"), api);
  }
}

/** Reads "register". */
export async function readRegister(graphs: Graphs): Promise<Register> {
  const register: Register = { minted: new Map(), last: new Map(), seen: new Map() };
  await graphs.scan("register", ({ subject, predicate, object }) => {
    const seen = () => obtain(register.seen, subject, () => ({ apis: [] }));
    if (predicate === tl("lastTypedAs")) seen().spelling = object;
    else if (predicate === tl("lastSeenOn")) seen().apis.push(object);
    else (predicate === tl("mintedFor") ? register.minted : register.last).set(object, subject);
  });
  return register;
}
