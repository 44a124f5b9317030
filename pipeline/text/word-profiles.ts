import { evenSample, obtain } from "../collections.js";
import { Accumulator } from "../maths/accumulator.js";
import { addDenseRow, centreRows, type DenseRows, denseRows, meanRow, normaliseRows } from "../maths/dense.js";
import { RowWriter, rowOf, type SparseRows } from "../maths/sparse.js";
import { columnCounts, inverseFrequency, tfIdfRows } from "../maths/tf-idf.js";
import { projectRows, type SingularBasis, truncatedSvd } from "../maths/truncated-svd.js";
import { contentStems, stemsOfTerm } from "./content-stems.js";
import { labelWords } from "./label-words.js";
import { type NumberedTexts, numberTexts } from "./numbered-texts.js";

/** What is read of an API. Its tags are as typed, so that profiles exist before concepts do. */
export interface WordedApi {
  name?: string;
  description: string;
  tags: readonly string[];
}

/** A catalogue's words as numbers. A row is an API, and a column a stem. */
export interface WordVectors {
  stems: Map<string, number>;
  /** By stem: its shortest written form, to show. */
  written: string[];
  /** By stem: its inverse document frequency. */
  rarity: Float32Array;
  /** Unit TF-IDF vectors of each API's name, description and tags. */
  apis: SparseRows;
  /** The APIs' words in their order, so that no text is split twice. */
  names: NumberedTexts;
  descriptions: NumberedTexts;
}

/** The same vectors cut to a few dimensions by SVD, where words that are used together count as alike. */
export interface WordSpace {
  basis: SingularBasis;
  centre: DenseRows;
  /** Centred, and of unit length. An API without words has zeros. */
  apis: DenseRows;
}

/** Any grouping of APIs, such as by tag: for each group, the rows of its APIs. */
export type ApiGroups = readonly (readonly number[])[];

const DIMENSIONS = 100;
/** The basis of a larger catalogue comes from an even sample. */
const MOST_DECOMPOSED = 6000;

export function wordVectors(apis: readonly WordedApi[]): WordVectors {
  const stems = new Map<string, number>();
  const written: string[] = [];
  const names = numberTexts(apis.map(({ name = "" }) => name));
  const descriptions = numberTexts(apis.map(({ description }) => description));
  const counts = countStems([names, descriptions], apis, (word) => {
    const [stem] = contentStems(word);
    if (stem === undefined) return -1;
    const column = stems.get(stem) ?? stems.size;
    stems.set(stem, column);
    if (column === written.length || word.length < written[column].length) written[column] = word;
    return column;
  });
  const rarity = Float32Array.from(columnCounts(counts, stems.size), (count) => inverseFrequency(count, apis.length));
  return { stems, written, rarity, apis: tfIdfRows(counts, rarity), names, descriptions };
}

/** Vectors of other texts, such as labels or a query. Words that the catalogue lacks are left out. */
export function textVectors(texts: readonly string[], { stems, rarity }: WordVectors): SparseRows {
  return tfIdfRows(
    countStems([numberTexts(texts)], [], (word) => stems.get(stemsOfTerm(word)[0]) ?? -1),
    rarity,
  );
}

/** A row for each text of the first part, with its words in every part, and those of its tags. */
function countStems(
  parts: NumberedTexts[],
  tagged: readonly Pick<WordedApi, "tags">[],
  columnOfWord: (word: string) => number,
): SparseRows {
  const UNSEEN = -2;
  const columns = parts.map(({ words }) => new Int32Array(words.length).fill(UNSEEN));
  const tagColumns = new Map<string, number[]>();
  const writer = new RowWriter();
  let counts = new Int32Array(0);
  const touched: number[] = [];
  const count = (column: number): void => {
    if (column >= counts.length) {
      const shorter = counts;
      counts = new Int32Array(2 * column + 1);
      counts.set(shorter);
    }
    if (column >= 0 && counts[column]++ === 0) touched.push(column);
  };
  const countText = ({ words, starts, tokens }: NumberedTexts, known: Int32Array, text: number): void => {
    for (let at = starts[text]; at < starts[text + 1]; at++) {
      if (known[tokens[at]] === UNSEEN) known[tokens[at]] = columnOfWord(words[tokens[at]]);
      count(known[tokens[at]]);
    }
  };
  const endRow = (): void => {
    for (let at = 0; at < touched.length; at++) {
      writer.add(touched[at], counts[touched[at]]);
      counts[touched[at]] = 0;
    }
    touched.length = 0;
    writer.endRow();
  };
  for (let text = 0; text + 1 < parts[0].starts.length; text++) {
    for (let part = 0; part < parts.length; part++) countText(parts[part], columns[part], text);
    for (const tag of tagged[text]?.tags ?? [])
      obtain(tagColumns, tag, () => labelWords(tag).map(columnOfWord)).forEach(count);
    endRow();
  }
  return writer.finish();
}

export function wordSpace({ apis, rarity }: WordVectors): WordSpace {
  const height = apis.starts.length - 1;
  // With as many dimensions as APIs, no two words would be drawn together.
  const dimensions = Math.min(DIMENSIONS, Math.max(8, Math.ceil(height / 4)));
  const sample = height > MOST_DECOMPOSED ? sampleOf(apis, height) : apis;
  const { basis, project } = truncatedSvd(sample, rarity.length, dimensions);
  const projected = normaliseRows(sample === apis ? project() : projectRows(apis, basis));
  const centre = meanRow(projected);
  return { basis, centre, apis: centreRows(projected, centre) };
}

function sampleOf(apis: SparseRows, height: number): SparseRows {
  const sample = new RowWriter();
  for (const api of evenSample([...Array(height).keys()], MOST_DECOMPOSED)) sample.addRow(rowOf(apis, api));
  return sample.finish();
}

/** Other vectors, such as those of `textVectors`, beside the APIs in their space. */
export function placeInSpace(vectors: SparseRows, { basis, centre }: WordSpace): DenseRows {
  return centreRows(normaliseRows(projectRows(vectors, basis)), centre);
}

/** For each group, the mean of its APIs' vectors cut to its heaviest words, and of unit length. */
export function sparseProfiles(apis: SparseRows, wordCount: number, groups: ApiGroups, mostWords: number): SparseRows {
  const sum = new Accumulator(wordCount);
  const writer = new RowWriter();
  let [previous, words]: (readonly number[])[] = [[], []];
  let length = 0;
  for (const group of groups) {
    // The rare tags of one API often follow each other.
    if (group.length !== previous.length || group.some((api, at) => api !== previous[at])) {
      words = heaviestWords(sum, apis, group, mostWords);
      length = Math.sqrt(words.reduce((squares, word) => squares + sum.values[word] ** 2, 0));
    }
    previous = group;
    for (const word of words) writer.add(word, sum.values[word] / length);
    writer.endRow();
  }
  return writer.finish();
}

/** For each group, the mean of its APIs' dense vectors, of unit length: `rowProduct` of two is their cosine. */
export function denseProfiles(apis: DenseRows, groups: ApiGroups): DenseRows {
  const sums = denseRows(groups.length, apis.width);
  groups.forEach((group, row) => {
    for (const api of group) addDenseRow(sums, row, apis, api);
  });
  return normaliseRows(sums);
}

/** Gives the words that mark a group most, as they are written. */
export function markingWords({ apis, written }: WordVectors, most: number): (group: readonly number[]) => string[] {
  const sum = new Accumulator(written.length);
  return (group) =>
    heaviestWords(sum, apis, group, most)
      .sort((a, b) => sum.values[b] - sum.values[a])
      .map((word) => written[word]);
}

function heaviestWords(sum: Accumulator, apis: SparseRows, group: readonly number[], most: number): number[] {
  sum.clear();
  for (const api of group) sum.addRow(apis, api, 1);
  return sum.topAsTouched(most, (word) => sum.values[word] > 0);
}

/** The rows of the APIs that have each key, such as a tag or a concept. */
export function apisWith<Key>(keys: readonly Key[], keysOfApis: readonly (readonly Key[])[]): number[][] {
  const groups = new Map(keys.map((key): [Key, number[]] => [key, []]));
  keysOfApis.forEach((own, api) => {
    for (const key of own) {
      const group = groups.get(key);
      if (group && group.at(-1) !== api) group.push(api);
    }
  });
  return keys.map((key) => groups.get(key) as number[]);
}
