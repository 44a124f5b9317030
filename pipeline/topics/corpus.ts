export interface LabeledDocument {
  tokens: readonly string[];
  labels: readonly string[];
}

/** Rows of different lengths in one array: row `r` is `values[start[r]]` up to `values[start[r + 1]]`. */
export interface Rows {
  start: Int32Array;
  values: Int32Array;
}

/** A corpus as numbers. Words and labels are numbered in the order of their first use. */
export interface Corpus {
  vocabulary: string[];
  labels: string[];
  /** Each document's distinct words. A position in `words.values` is an entry. */
  words: Rows;
  /** How often each entry's word occurs in its document. */
  counts: Int32Array;
  /** Each document's distinct labels. A position in `documentLabels.values` is a slot. */
  documentLabels: Rows;
}

export function encodeCorpus(documents: readonly LabeledDocument[]): Corpus {
  const words = encodeLists(documents.map(({ tokens }) => tokens));
  const labels = encodeLists(documents.map(({ labels }) => labels));
  return {
    vocabulary: words.names,
    labels: labels.names,
    words: words.rows,
    counts: words.counts,
    documentLabels: labels.rows,
  };
}

function encodeLists(lists: readonly (readonly string[])[]): { names: string[]; rows: Rows; counts: Int32Array } {
  const capacity = lists.reduce((sum, list) => sum + list.length, 0);
  const numbers = new Map<string, number>();
  const start = new Int32Array(lists.length + 1);
  const values = new Int32Array(capacity);
  const counts = new Int32Array(capacity);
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
        values[end++] = number;
      }
      counts[lastEntry[number]]++;
    }
    return end;
  };
  for (let row = 0; row < lists.length; row++) start[row + 1] = append(lists[row], start[row]);

  const size = start[lists.length];
  return { names: [...numbers.keys()], rows: { start, values: values.slice(0, size) }, counts: counts.slice(0, size) };
}

/** For each column, the rows that hold it, in order, and the positions in `rows.values` where they do. */
export function transpose(rows: Rows, columnCount: number): Rows & { positions: Int32Array } {
  const start = new Int32Array(columnCount + 1);
  for (let position = 0; position < rows.values.length; position++) start[rows.values[position] + 1]++;
  for (let column = 0; column < columnCount; column++) start[column + 1] += start[column];
  const next = start.slice();
  const values = new Int32Array(rows.values.length);
  const positions = new Int32Array(rows.values.length);
  for (let row = 0; row + 1 < rows.start.length; row++) {
    for (let position = rows.start[row]; position < rows.start[row + 1]; position++) {
      const target = next[rows.values[position]]++;
      values[target] = row;
      positions[target] = position;
    }
  }
  return { start, values, positions };
}

export function rowOf(rows: Rows, row: number): Int32Array {
  return rows.values.subarray(rows.start[row], rows.start[row + 1]);
}

/** The same documents with each label replaced by the name at its position: the paper's projection from L to A. */
export function relabel(corpus: Corpus, names: readonly string[]): Corpus {
  const lists = Array.from({ length: corpus.words.start.length - 1 }, (_, document) =>
    Array.from(rowOf(corpus.documentLabels, document), (label) => names[label]),
  );
  const { names: labels, rows: documentLabels } = encodeLists(lists);
  return { ...corpus, labels, documentLabels };
}
