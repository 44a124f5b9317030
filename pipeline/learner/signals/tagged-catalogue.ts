import { obtain, unique } from "../../collections.js";
import { RowWriter, rowOf, type SparseRows, transpose } from "../../maths/sparse.js";
import { LabelMatrices } from "../../taxonomy/label-matrices.js";
import { contentStems } from "../../text/content-stems.js";
import { LabelMatcher } from "../../text/label-matcher.js";
import { labelWords } from "../../text/label-words.js";
import { tokenize } from "../../text/tokens.js";
import { excessShare, keepStrongest } from "./family.js";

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
const KEY_STEMS = 12;
/** The squares of a stem's claims sum to no more than the tags that an API has, so this bounds their number. */
const LEAST_CLAIM = 0.12;

/** A catalogue as numbers, read once for all signals. */
export class TaggedCatalogue {
  /** The stems of each label of each concept. */
  readonly phrases: string[][][];
  /** Those of its preferred label. */
  readonly labelStems: string[][];
  /** Which APIs have each concept as a tag, which name it in their text, and which do either. */
  readonly tagged: LabelMatrices;
  readonly naming: LabelMatrices;
  readonly about: LabelMatrices;
  /** The number of each stem in the texts. */
  readonly vocabulary = new Map<string, number>();
  readonly stems: string[];
  /** For each concept, a unit vector of the stems that its APIs use more than others do. */
  readonly profiles: SparseRows;
  /** For each stem, the concepts that its APIs have more often than chance gives, and by how much. */
  readonly claims: SparseRows;

  constructor(
    readonly concepts: LabelledConcept[],
    apis: TaggedApi[],
  ) {
    const { vocabulary } = this;
    const numberOf = new Map(concepts.map(({ iri }, concept) => [iri, concept]));
    const tags = apis.map((api) => unique(api.concepts.flatMap((iri) => numberOf.get(iri) ?? [])));
    // An API's tags count among its words, so that profiles exist where descriptions do not.
    for (const concept of concepts.keys()) vocabulary.set(`#${concept}`, concept);
    const words = apis.map(({ text }) => tokenize(text));
    const texts = this.numberStems(words);
    this.phrases = concepts.map(({ labels }) =>
      unique(labels.map((label) => labelWords(label).join(" "))).map(contentStems),
    );
    this.labelStems = this.phrases.map(([stems]) => stems ?? []);
    const matcher = new LabelMatcher(concepts.map(({ labels }) => labels));
    const named = words.map((ofApi) => matcher.conceptsIn(ofApi));
    this.tagged = new LabelMatrices(tags, concepts.length);
    this.naming = new LabelMatrices(named, concepts.length);
    this.about = withTags(named, tags, concepts.length);
    this.stems = [...vocabulary.keys()];
    const worded = withTags(texts, tags, vocabulary.size);
    ({ profiles: this.profiles, claims: this.claims } = this.readStems(worded));
  }

  /** How little the tags' use can say of a pair: 1 when either is on no API, and soon near 0. */
  scarcity(child: number, parent: number): number {
    const { uses } = this.tagged;
    return uses[parent] === 0 ? 1 : 1 / (1 + uses[child]) ** 2;
  }

  /**
   * False when the parent's label holds the child's, so that all the texts say of the pair is an echo: they cannot tell
   * "books" from "booking", and "time" is not under "real time". "Science" may well be under "science and maths".
   */
  mayBeAbove(child: number, parent: number): boolean {
    const [inner, outer] = [this.labelStems[child], this.labelStems[parent]];
    if (inner.length === 0 || !inner.every((stem) => outer.includes(stem))) return child !== parent;
    return outer.length > inner.length && labelWords(this.concepts[parent].labels[0]).includes("and");
  }

  /** The stems that mark the concept's texts most, by number, each with its share of their weight. */
  keyStems(concept: number): [stem: number, share: number][] {
    const { columns, values } = rowOf(this.profiles, concept);
    const key: [number, number][] = [];
    for (let at = 0; at < columns.length && key.length < KEY_STEMS; at++) {
      if (columns[at] >= this.concepts.length) key.push([columns[at], values[at] ** 2]);
    }
    const total = key.reduce((sum, [, weight]) => sum + weight, 0);
    return key.map(([stem, weight]) => [stem, weight / total]);
  }

  /** The product of the concept's profile and a dense vector of stems. */
  profileProduct(concept: number, vector: Float64Array): number {
    const { starts, columns, values } = this.profiles;
    let sum = 0;
    for (let entry = starts[concept]; entry < starts[concept + 1]; entry++)
      sum += values[entry] * vector[columns[entry]];
    return sum;
  }

  /** The concept's profile in words: another tag stands for the stems of its label. */
  profileOf(concept: number): Map<string, number> {
    const { columns, values } = rowOf(this.profiles, concept);
    const weights = new Map<string, number>();
    columns.forEach((column, at) => {
      for (const stem of this.phrases[column]?.[0] ?? [this.stems[column]]) keepStrongest(weights, stem, values[at]);
    });
    return weights;
  }

  /** Each text as the numbers of its stems. A word is stemmed once, however often it comes. */
  private numberStems(texts: string[][]): number[][] {
    const { vocabulary } = this;
    const numbers = new Map<string, number>();
    return texts.map((words) => {
      const stems: number[] = [];
      for (const word of words) {
        let number = numbers.get(word);
        if (number === undefined) {
          const [stem] = contentStems(word);
          number = stem === undefined ? -1 : obtain(vocabulary, stem, () => vocabulary.size);
          numbers.set(word, number);
        }
        if (number >= 0) stems.push(number);
      }
      return stems;
    });
  }

  /** A stem's weight is the root of its part in the divergence between the concept's texts and all texts. */
  private readStems(stems: LabelMatrices): { profiles: SparseRows; claims: SparseRows } {
    const countsOf = this.tagged.coOccurrences(stems);
    const [profiles, claims] = [new RowWriter(), new RowWriter()];
    this.tagged.uses.forEach((uses, concept) => {
      const counts = countsOf(concept);
      const { values } = counts;
      const chance = uses / stems.apiCount;
      for (const stem of counts.touched) {
        // A stem that one API has can be shared with no other.
        const count = stems.uses[stem] > 1 ? values[stem] : 0;
        const claim = excessShare(count, stems.uses[stem], chance);
        if (claim > LEAST_CLAIM) claims.add(stem, claim);
        values[stem] = count * Math.log((count + 0.5) / (chance * stems.uses[stem] + 0.5));
      }
      const marking = counts.top(PROFILE_STEMS, (stem) => values[stem] > 0);
      const total = marking.reduce((sum, stem) => sum + values[stem], 0);
      for (const stem of marking) profiles.add(stem, Math.sqrt(values[stem] / total));
      profiles.endRow();
      claims.endRow();
    });
    return { profiles: profiles.finish(), claims: transpose(claims.finish(), this.vocabulary.size) };
  }
}

/** The matrices of each API's list together with its tags, counting nothing twice. */
function withTags(lists: number[][], tags: number[][], size: number): LabelMatrices {
  const lastApi = new Int32Array(size).fill(-1);
  const distinct = lists.map((list, api) => {
    const own: number[] = [];
    for (const label of list.concat(tags[api])) {
      if (lastApi[label] !== api) own.push(label);
      lastApi[label] = api;
    }
    return own;
  });
  return new LabelMatrices(distinct, size);
}
