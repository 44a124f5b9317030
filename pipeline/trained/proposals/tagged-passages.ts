import { obtain, remembering } from "../../collections.js";
import { apiLabel, readTaggedApis, type TaggedApi } from "../../graphs/apis.js";
import type { SupportingQuote } from "../../learner/passages.js";
import type { Graphs } from "../../store/graphs.js";
import { labelSpans, type TextSpan } from "../../text/label-spans.js";

const SENTENCE = /\S.{0,400}?(?:[.!?](?=\s)|。|$)|\S.{0,400}/gmu;
const APIS_READ = 25;
const CHARACTERS_READ = 2000;

interface TaggedSentence {
  quote: string;
  start: number;
  /** A point for each label that it has, and one more for the first label. */
  worth: number;
}

function bestSentence(text: string, finders: ((text: string) => TextSpan[])[]): TaggedSentence | undefined {
  const spans = finders.map((find) => find(text));
  if (spans.every(({ length }) => length === 0)) return undefined;
  let best: TaggedSentence | undefined;
  for (const { 0: quote, index: start } of text.matchAll(SENTENCE)) {
    const has = spans.map((ofLabel) => ofLabel.some((span) => span.start >= start && span.end <= start + quote.length));
    const worth = has.filter(Boolean).length + Number(has[0]);
    if (worth > (best?.worth ?? 0)) best = { quote, start, worth };
  }
  return best;
}

/** Gives `bestSentence` for some labels, as JSON, and a description. Each ranking asks for most of them again. */
function readSentenceFinder(graphs: Graphs) {
  return graphs.remember("sentence-finder", { reads: ["catalogue"] }, async () =>
    remembering((labels) => {
      const finders = (JSON.parse(labels) as string[]).map((label) => labelSpans([label]));
      return remembering((description) => bestSentence(description.slice(0, CHARACTERS_READ), finders) ?? null);
    }),
  );
}

/** The APIs that have each tag as typed, and each concept by its IRI. */
export function readApisByTag(graphs: Graphs): Promise<Map<string, TaggedApi[]>> {
  return graphs.remember("apis-by-tag", { reads: ["catalogue", "themes"] }, async (inputs) => {
    const byTag = new Map<string, TaggedApi[]>();
    const none = (): TaggedApi[] => [];
    for (const api of await readTaggedApis(inputs)) {
      for (const tag of api.tags) obtain(byTag, tag, none).push(api);
      for (const concept of api.concepts) obtain(byTag, concept, none).push(api);
    }
    return byTag;
  });
}

/** Sentences that have one of the labels, the best first: one from each of the first APIs with all of the tags. */
export async function taggedPassages(
  graphs: Graphs,
  tags: readonly string[],
  labels: readonly string[],
  most: number,
): Promise<SupportingQuote[]> {
  const sentenceOf = (await readSentenceFinder(graphs))(JSON.stringify(labels));
  const found: (TaggedSentence & { api: TaggedApi })[] = [];
  let read = 0;
  const byTag = await readApisByTag(graphs);
  for (const api of byTag.get(tags[0]) ?? []) {
    if (!tags.every((tag) => api.concepts.includes(tag) || api.tags.includes(tag))) continue;
    const best = sentenceOf(api.description);
    if (best && !found.some(({ quote }) => quote === best.quote)) found.push({ ...best, api });
    if (++read === APIS_READ) break;
  }
  return found
    .sort((a, b) => b.worth - a.worth)
    .slice(0, most)
    .map(({ api, quote, start }) => ({ document: api.iri, title: apiLabel(api), quote, start, reason: "tagged" }));
}
