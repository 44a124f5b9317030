import { groupBy, obtain, unique } from "../../collections.js";
import { RowWriter, rowOf, type SparseRows } from "../../sparse.js";
import { LabelMatrices } from "../../taxonomy/label-matrices.js";
import { contentStems } from "../../text/content-stems.js";
import { labelWords } from "../../text/label-words.js";

export interface LabelledConcept {
  iri: string;
  /** The preferred label comes first. */
  labels: string[];
}

export interface TaggedApi {
  /** Its name and description. */
  text: string;
  /** IRIs. */
  concepts: string[];
}

const PROFILE_STEMS = 100;

/** A catalogue as numbers, read once for all signals. */
export class TaggedCatalogue {
  /** The stems of each label of each concept. */
  readonly phrases: string[][][];
  /** Which APIs have each concept as a tag, which name it in their text, and which do either. */
  readonly tagged: LabelMatrices;
  readonly naming: LabelMatrices;
  readonly about: LabelMatrices;
  /** The number of each stem in the texts. */
  readonly vocabulary = new Map<string, number>();
  /** For each concept, a unit vector of the stems that its APIs use more than others do. */
  readonly profiles: SparseRows;

  constructor(
    readonly concepts: LabelledConcept[],
    apis: TaggedApi[],
  ) {
    const { vocabulary } = this;
    const numberOf = new Map(concepts.map(({ iri }, concept) => [iri, concept]));
    const tags = apis.map((api) => unique(api.concepts.flatMap((iri) => numberOf.get(iri) ?? [])));
    // An API's tags count among its words, so that profiles exist where descriptions do not.
    for (const concept of concepts.keys()) vocabulary.set(`#${concept}`, concept);
    const nextNumber = (): number => vocabulary.size;
    const texts = apis.map(({ text }) => contentStems(text).map((stem) => obtain(vocabulary, stem, nextNumber)));
    this.phrases = concepts.map(({ labels }) =>
      unique(labels.map((label) => labelWords(label).join(" "))).map(contentStems),
    );
    const named = this.namedConcepts(texts);
    this.tagged = new LabelMatrices(tags, concepts.length);
    this.naming = new LabelMatrices(named, concepts.length);
    this.about = new LabelMatrices(
      named.map((inText, api) => new Set([...inText, ...tags[api]])),
      concepts.length,
    );
    this.profiles = this.profile(
      new LabelMatrices(
        texts.map((text, api) => new Set([...text, ...tags[api]])),
        vocabulary.size,
      ),
    );
  }

  /** How little the tags' use can say of a pair: 1 when either is on no API, and soon near 0. */
  scarcity(child: number, parent: number): number {
    const { uses } = this.tagged;
    return uses[parent] === 0 ? 1 : 1 / (1 + uses[child]) ** 2;
  }

  /** Gives the weight of a stem in the concept's profile. */
  profileOf(concept: number): (stem: string) => number {
    const { columns, values } = rowOf(this.profiles, concept);
    return (stem) => values[columns.indexOf(this.vocabulary.get(stem) ?? -1)] ?? 0;
  }

  private namedConcepts(texts: number[][]): number[][] {
    const phrases = this.phrases.flatMap((own, concept) =>
      own.map((stems) => ({ concept, stems: stems.map((stem) => this.vocabulary.get(stem) ?? -1) })),
    );
    const byFirstStem = groupBy(phrases, ({ stems }) => stems[0]);
    return texts.map((text) => {
      const named = new Set<number>();
      for (let at = 0; at < text.length; at++) {
        const starting = byFirstStem.get(text[at]);
        if (!starting) continue;
        for (const { stems, concept } of starting) {
          if (stems.length === 1 || stems.every((stem, offset) => text[at + offset] === stem)) named.add(concept);
        }
      }
      return [...named];
    });
  }

  /** A stem's weight is the root of its part in the divergence between the concept's texts and all texts. */
  private profile(stems: LabelMatrices): SparseRows {
    const countsOf = this.tagged.coOccurrences(stems);
    const writer = new RowWriter();
    this.tagged.uses.forEach((uses, concept) => {
      const counts = countsOf(concept);
      const { values } = counts;
      for (const stem of counts.touched) {
        const expected = (uses * stems.uses[stem]) / stems.apiCount;
        // A stem that one API has can be shared with no other.
        values[stem] *= stems.uses[stem] > 1 ? Math.log((values[stem] + 0.5) / (expected + 0.5)) : 0;
      }
      const marking = counts.top(PROFILE_STEMS, (stem) => values[stem] > 0);
      const total = marking.reduce((sum, stem) => sum + values[stem], 0);
      for (const stem of marking) writer.add(stem, Math.sqrt(values[stem] / total));
      writer.endRow();
    });
    return writer.finish();
  }
}
