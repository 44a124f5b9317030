import type { Evidence } from "../../../learner/passages.js";
import type { Graphs } from "../../../store/graphs.js";
import { apiLabel, readTaggedApis, type TaggedApi } from "../../models/apis.js";

const OPENING_SENTENCE = /^.{20,300}?[.!?](?=\s|$)|^.{1,300}/u;

/** How the descriptions of the first APIs with the wanted tags open. */
export async function taggedPassages(
  graphs: Graphs,
  isWanted: (api: TaggedApi) => boolean,
  most: number,
): Promise<Evidence[]> {
  const passages: Evidence[] = [];
  for (const api of await readTaggedApis(graphs)) {
    if (passages.length >= most) break;
    const quote = isWanted(api) && OPENING_SENTENCE.exec(api.description)?.[0];
    if (quote) passages.push({ document: api.iri, title: apiLabel(api), quote, start: 0, reason: "tagged" });
  }
  return passages;
}
