import type { Passage } from "../decisions/decision.js";
import type { GraphWriter } from "../rdf/graph-writer.js";
import { oa, tl } from "../rdf/vocabulary.js";

/** Writes the Web Annotation `note`, which quotes a passage as evidence for `claim`. */
export function writePassage(
  graph: GraphWriter,
  claim: string,
  note: string,
  { document, quote, start }: Passage,
): void {
  const [target, selector] = [`${note}-target`, `${note}-quote`];
  graph.link(claim, tl("evidence"), note).type(note, oa("Annotation"));
  graph.link(note, oa("hasBody"), claim).link(note, oa("hasTarget"), target);
  graph.link(target, oa("hasSource"), document).link(target, oa("hasSelector"), selector);
  graph
    .type(selector, oa("TextQuoteSelector"))
    .text(selector, oa("exact"), quote)
    .integer(selector, tl("offset"), start);
}
