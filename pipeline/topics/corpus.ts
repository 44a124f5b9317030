import { rowOf, type SparseRows } from "../maths/sparse.js";

export interface LabeledDocument {
  tokens: readonly string[];
  labels: readonly string[];
}

/** A corpus as numbers. Words and labels are numbered in the order of their first use. */
export interface Corpus {
  vocabulary: string[];
  labels: string[];
  /** Each document's distinct words, with their counts. A position in it is an entry. */
  words: SparseRows;
  /** Each document's distinct labels. A position in it is a slot. */
  documentLabels: SparseRows;
}

export function encodeCorpus(documents: readonly LabeledDocument[]): Corpus {
  const words = encodeLists(documents.map(({ tokens }) => tokens));
  const labels = encodeLists(documents.map(({ labels }) => labels));
  return { vocabulary: words.names, labels: labels.names, words: words.rows, documentLabels: labels.rows };
}

function encodeLists(lists: readonly (readonly string[])[]): { names: string[]; rows: SparseRows } {
  const capacity = lists.reduce((sum, list) => sum + list.length, 0);
  const numbers = new Map<string, number>();
  const starts = new Int32Array(lists.length + 1);
  const columns = new Int32Array(capacity);
  const counts = new Float32Array(capacity);
  const lastEntry = new Int32Array(capacity).fill(-1);

  const append = (list: readonly string[], first: number): number => {
    let end = first;
    for (let index = 0; index < list.length; index++) {
      let number = numbers.get(list[index]);
      if (number === undefined) {
        number = numbers.size;
        numbers.set(list[index], number);
      }
      if (lastEntry[number] < first) {
        lastEntry[number] = end;
        columns[end++] = number;
      }
      counts[lastEntry[number]]++;
    }
    return end;
  };
  for (let row = 0; row < lists.length; row++) starts[row + 1] = append(lists[row], starts[row]);

  const size = starts[lists.length];
  const rows = { starts, columns: columns.slice(0, size), values: counts.slice(0, size) };
  return { names: [...numbers.keys()], rows };
}

/** The same documents with each label replaced by the name at its position: the paper's projection from L to A. */
export function relabel(corpus: Corpus, names: readonly string[]): Corpus {
  const lists = Array.from({ length: corpus.words.starts.length - 1 }, (_, document) =>
    Array.from(rowOf(corpus.documentLabels, document).columns, (label) => names[label]),
  );
  const { names: labels, rows: documentLabels } = encodeLists(lists);
  return { ...corpus, labels, documentLabels };
}
