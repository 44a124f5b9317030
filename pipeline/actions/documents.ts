import { TagloomError } from "../errors.js";
import { readConcepts } from "../graphs/concepts.js";
import type { Readable } from "../store/graphs.js";
import { LabelMatcher } from "../text/label-matcher.js";
import { conceptSpans, type TextSpan } from "../text/label-spans.js";
import { readTexts, type Text } from "../trained/learning.js";

export type DocumentEntry = Omit<Text, "text">;

export interface DocumentQuery {
  /** Only texts with this in their title or id, in any case. */
  search?: string;
  offset?: number;
  limit?: number;
}

export interface MarkedDocument extends Text {
  mentions: (TextSpan & { concept: string; label: string })[];
}

/** A page of the texts that the learner reads: the imported documents, then the API descriptions. */
export async function documents(
  project: Readable,
  { search = "", offset = 0, limit = 50 }: DocumentQuery = {},
): Promise<{ total: number; documents: DocumentEntry[] }> {
  const wanted = search.toLowerCase();
  const texts = await readTexts(await project.read());
  const matches = texts.filter(({ id, title = "" }) => `${title}\n${id}`.toLowerCase().includes(wanted));
  return {
    total: matches.length,
    documents: matches.slice(offset, offset + limit).map(({ text: _text, ...entry }) => entry),
  };
}

/** One text, by its IRI or id, with the places where it names a concept. */
export async function documentWithMentions(project: Readable, name: string): Promise<MarkedDocument> {
  const graphs = await project.read();
  const [texts, concepts] = await Promise.all([readTexts(graphs), readConcepts(graphs)]);
  const document = texts.find(({ iri }) => iri === name) ?? texts.find(({ id }) => id === name);
  if (!document) throw new TagloomError("not-found", `No document has the id or IRI "${name}".`);
  // Preferred labels come first, so that they win over another concept's synonym.
  const named = [
    ...concepts.all.map(({ iri, label }) => ({ concept: iri, label, written: [label] })),
    ...concepts.all.map(({ iri, label, altLabels }) => ({ concept: iri, label, written: altLabels })),
  ];
  const spans = conceptSpans(new LabelMatcher(named.map(({ written }) => written)), document.text);
  return {
    ...document,
    mentions: spans.map(({ start, end, concept: at }) => ({
      start,
      end,
      concept: named[at].concept,
      label: named[at].label,
    })),
  };
}
