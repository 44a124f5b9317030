import { Accumulator, addProductTo, rowOf, type SparseRows, type SparseVector, valueAt } from "../../maths/sparse.js";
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
const POSTINGS_READ = 1000;
/** So many of the best candidates lend support to the tags that usually go with them. */
const LEADERS = 5;
/** In the first guess. A whole margin would let the commonest tags crowd out the rare ones. */
const MARGIN_SHARE = 0.3;

/** By tag, what each model says of one text. */
export class TagSums {
  readonly margin: Float64Array;
  readonly profile: Accumulator;
  readonly vote: Accumulator;
  readonly nearest: Float64Array;
  readonly company: Accumulator;
  /** A first guess, which chooses the candidates. */
  private readonly rough: Accumulator;

  constructor(
    private readonly index: TextIndex,
    private readonly tagging: Tagging,
  ) {
    const count = tagging.labels.length;
    [this.margin, this.nearest] = [new Float64Array(count), new Float64Array(count)];
    [this.profile, this.vote, this.company, this.rough] = Array.from({ length: 4 }, () => new Accumulator(count));
  }

  /** Forgets the last text. */
  fill(
    vector: SparseVector,
    features: SparseVector,
    models: TagModels,
    self?: TrainedApi,
    corrections?: SparseRows,
  ): void {
    for (const tag of this.vote.touched) this.nearest[tag] = 0;
    for (const sums of [this.profile, this.vote, this.company, this.rough]) sums.clear();
    this.margin.fill(START_BIAS, models.biases.length).set(models.biases);
    addProductTo(this.margin, features, models.weights);
    this.profile.addProduct(vector, models.profiles);
    if (self) this.leaveOut(self, vector, models);
    if (corrections) addProductTo(this.margin, features, corrections);
    this.addVotes(vector, self?.api);
  }

  /** Makes a tag a likelier candidate. */
  favour(tag: number, amount: number): void {
    this.rough.add(tag, amount);
  }

  /** The likeliest of the tags that something speaks for. */
  candidates(count: number, models: TagModels, own: readonly number[]): number[] {
    const { margin, company } = this;
    const found = this.likeliest(count);
    const { starts, columns, values } = models.companions;
    for (const tag of found.slice(0, LEADERS)) {
      if (tag >= models.uses.length) continue;
      const isOwn = own.includes(tag);
      const weight = 1 / (1 + Math.exp(-4 * margin[tag])) / (models.uses[tag] - Number(isOwn) + 2);
      for (let at = starts[tag]; at < starts[tag + 1]; at++) {
        company.add(columns[at], weight * (isOwn && own.includes(columns[at]) ? values[at] - 1 : values[at]));
      }
    }
    return found;
  }

  private likeliest(count: number): number[] {
    const { margin, rough } = this;
    for (const { touched, values } of [this.profile, this.vote]) {
      for (let at = 0; at < touched.length; at++)
        if (values[touched[at]] !== 0) rough.add(touched[at], values[touched[at]]);
    }
    const { touched, values } = rough;
    for (let at = 0; at < touched.length; at++) values[touched[at]] += MARGIN_SHARE * margin[touched[at]];
    return rough.top(count);
  }

  /** Makes the margins and the centroids' cosines what they would be had the API not been trained on. */
  private leaveOut({ api, tags }: TrainedApi, vector: SparseVector, models: TagModels): void {
    const { margin } = this;
    const profile = this.profile.values;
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
        vote.add(tag, share);
        nearest[tag] = Math.max(nearest[tag], similarity);
      }
      for (const tag of rejected[api]) vote.add(tag, -share);
    }
  }
}
