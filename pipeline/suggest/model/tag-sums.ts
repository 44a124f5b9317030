import { addProductTo, largest, rowOf, type SparseRows, type SparseVector, valueAt } from "../../maths/sparse.js";
import type { TextIndex } from "../text/text-index.js";
import { START_BIAS } from "./classifier.js";
import type { TagModels } from "./tag-models.js";
import type { Tagging } from "./tagging.js";

/** An API of the catalogue, and the tags that it was trained with. What it taught the models is left out. */
export interface TrainedApi {
  api: number;
  tags: readonly number[];
}

const NEIGHBOURS = 25;
const POSTINGS_READ = 1500;
/** So many of the best candidates lend support to the tags that usually go with them. */
const LEADERS = 5;

/** By tag, what each model says of one text. The sums are dense, since clearing them all costs less than noting which were used. */
export class TagSums {
  private readonly all: Float64Array;
  readonly margin: Float64Array;
  readonly profile: Float64Array;
  readonly vote: Float64Array;
  readonly nearest: Float64Array;
  readonly company: Float64Array;
  /** A first guess, which chooses the candidates. */
  readonly rough: Float64Array;

  constructor(
    private readonly index: TextIndex,
    private readonly tagging: Tagging,
  ) {
    const count = tagging.labels.length;
    this.all = new Float64Array(6 * count);
    [this.margin, this.profile, this.vote, this.nearest, this.company, this.rough] = [0, 1, 2, 3, 4, 5].map((part) =>
      this.all.subarray(part * count, (part + 1) * count),
    );
  }

  /** Forgets the last text. */
  fill(
    vector: SparseVector,
    features: SparseVector,
    models: TagModels,
    self?: TrainedApi,
    corrections?: SparseRows,
  ): void {
    this.all.fill(0);
    this.margin.fill(START_BIAS, models.biases.length).set(models.biases);
    addProductTo(this.margin, features, models.weights);
    addProductTo(this.profile, vector, models.profiles);
    if (self) this.leaveOut(self, vector, models);
    if (corrections) addProductTo(this.margin, features, corrections);
    this.addVotes(vector, self?.api);
  }

  /** The likeliest of the tags that something speaks for, which includes whatever `rough` has been given. */
  candidates(count: number, models: TagModels, own: readonly number[]): number[] {
    const { margin, profile, vote, company, rough } = this;
    for (let tag = 0; tag < rough.length; tag++) {
      // The constant keeps every candidate above the zeros.
      if (profile[tag] !== 0 || vote[tag] !== 0 || rough[tag] !== 0)
        rough[tag] += 10 + margin[tag] + profile[tag] + vote[tag];
    }
    const found = largest(rough, count);
    const { starts, columns, values } = models.companions;
    for (const tag of found.slice(0, LEADERS)) {
      if (tag >= models.uses.length) continue;
      const isOwn = own.includes(tag);
      const weight = 1 / (1 + Math.exp(-4 * margin[tag])) / (models.uses[tag] - Number(isOwn) + 2);
      for (let at = starts[tag]; at < starts[tag + 1]; at++) {
        company[columns[at]] += weight * (isOwn && own.includes(columns[at]) ? values[at] - 1 : values[at]);
      }
    }
    return found;
  }

  /** Makes the margins and the centroids' cosines what they would be had the API not been trained on. */
  private leaveOut({ api, tags }: TrainedApi, vector: SparseVector, models: TagModels): void {
    const { margin, profile } = this;
    const heldOut = rowOf(models.heldOutMargins, api);
    for (let at = 0; at < heldOut.columns.length; at++) margin[heldOut.columns[at]] = heldOut.values[at];
    for (const tag of tags) {
      const length = models.profileLengths[tag];
      let ownPart = 0;
      for (let entry = 0; models.uses[tag] > 1 && entry < vector.columns.length; entry++) {
        if (valueAt(models.profiles, vector.columns[entry], tag) > 0) ownPart += vector.values[entry] ** 2;
      }
      const product = length * profile[tag];
      const squares = length ** 2 - 2 * product + ownPart;
      profile[tag] = models.uses[tag] > 1 && squares > 1e-3 ? (product - ownPart) / Math.sqrt(squares) : 0;
    }
  }

  /** Neighbours vote with the tags they have now, so a decision counts at once. */
  private addVotes(vector: SparseVector, self?: number): void {
    const { vote, nearest } = this;
    const { tags, rejected } = this.tagging;
    const votes = (api: number) => api !== self && tags[api].length + rejected[api].length > 0;
    const neighbours = this.index.neighbours(vector, NEIGHBOURS, votes, POSTINGS_READ);
    const total = neighbours.reduce((sum, { similarity }) => sum + similarity * similarity, 0.01);
    for (const { api, similarity } of neighbours) {
      const share = (similarity * similarity) / total;
      for (const tag of tags[api]) {
        vote[tag] += share;
        nearest[tag] = Math.max(nearest[tag], similarity);
      }
      for (const tag of rejected[api]) vote[tag] -= share;
    }
  }
}
