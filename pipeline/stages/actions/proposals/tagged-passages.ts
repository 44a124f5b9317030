import type { Evidence } from "../../../learner/passages.js";
import type { Graphs } from "../../../store/graphs.js";
import { labelSpans } from "../../../text/label-spans.js";
import { apiLabel, readTaggedApis, type TaggedApi } from "../../models/apis.js";

const SENTENCE = /\S.{0,400}?(?:[.!?](?=\s)|。|$)|\S.{0,400}/gmu;
const APIS_READ = 25;
const CHARACTERS_READ = 2000;

/**
 * Sentences that have one of the labels, from the first APIs with the wanted tags: each API's best. Those with most of
 * the labels come first, and then those with the first label.
 */
export async function taggedPassages(
  graphs: Graphs,
  isWanted: (api: TaggedApi) => boolean,
  labels: readonly string[],
  most: number,
): Promise<Evidence[]> {
  const finders = labels.map((label) => labelSpans([label]));
  const worthOf = (text: string): number =>
    finders.reduce((worth, find, place) => (find(text).length ? worth + 1 + Number(place === 0) : worth), 0);
  const found: { passage: Evidence; worth: number }[] = [];
  let read = 0;
  for (const api of await readTaggedApis(graphs)) {
    if (!isWanted(api)) continue;
    let best = { quote: "", start: 0, worth: 0 };
    for (const { 0: quote, index: start } of api.description.slice(0, CHARACTERS_READ).matchAll(SENTENCE)) {
      const worth = worthOf(quote);
      if (worth > best.worth) best = { quote, start, worth };
    }
    const { quote, start, worth } = best;
    if (worth && !found.some(({ passage }) => passage.quote === quote)) {
      found.push({ passage: { document: api.iri, title: apiLabel(api), quote, start, reason: "tagged" }, worth });
    }
    if (++read === APIS_READ) break;
  }
  return found
    .sort((a, b) => b.worth - a.worth)
    .slice(0, most)
    .map(({ passage }) => passage);
}
