import { Accumulator } from "../../maths/accumulator.js";
import {
  addProductTo,
  largest,
  RowWriter,
  rowOf,
  type SparseRows,
  type SparseVector,
  valueAt,
} from "../../maths/sparse.js";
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
/** A text touches most of so few, and noting which would cost more than taking them all. */
const FEW_TAGS = 1000;

function ballotsOf({ tags, rejected }: Tagging): SparseRows {
  const writer = new RowWriter();
  tags.forEach((own, api) => {
    for (const tag of own) writer.add(tag, 1);
    for (const tag of rejected[api]) writer.add(tag, -1);
    writer.endRow();
  });
  return writer.finish();
}

/** By tag, what each model says of one text. */
export class TagSums {
  readonly margin: Float64Array;
  readonly profile: Accumulator;
  readonly vote: Accumulator;
  readonly nearest: Float64Array;
  readonly company: Accumulator;
  private readonly favours: Accumulator;
  /** A first guess at each tag that `profile` has touched, in its order. */
  private readonly rough: Float32Array;
  /** API by tag: 1 for a tag that it has, and -1 for one that was refused. */
  private readonly ballots: SparseRows;

  constructor(
    private readonly index: TextIndex,
    tagging: Tagging,
  ) {
    const count = tagging.labels.length;
    this.ballots = ballotsOf(tagging);
    [this.margin, this.nearest, this.rough] = [
      new Float64Array(count),
      new Float64Array(count),
      new Float32Array(count),
    ];
    [this.profile, this.vote, this.company, this.favours] = Array.from({ length: 4 }, () => new Accumulator(count));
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
    for (const sums of [this.profile, this.vote, this.company, this.favours]) sums.clear();
    this.margin.fill(START_BIAS, models.biases.length).set(models.biases);
    addProductTo(this.margin, features, models.weights);
    this.addProfiles(vector, models);
    if (self) this.leaveOut(self, vector, models);
    if (corrections) addProductTo(this.margin, features, corrections);
    this.addVotes(vector, self?.api);
  }

  /** Makes a tag a likelier candidate. */
  favour(tag: number, amount: number): void {
    this.favours.add(tag, amount);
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

  private addProfiles(vector: SparseVector, { profiles, uses }: TagModels): void {
    if (uses.length > FEW_TAGS) this.profile.addProduct(vector, profiles);
    else {
      for (let tag = 0; tag < uses.length; tag++) this.profile.add(tag, 0);
      addProductTo(this.profile.values, vector, profiles);
    }
  }

  private likeliest(count: number): number[] {
    const { margin, profile, favours, rough } = this;
    for (const tag of favours.touched) profile.add(tag, 0);
    const { touched } = profile;
    for (let at = 0; at < touched.length; at++) {
      const support = profile.values[touched[at]] + favours.values[touched[at]];
      // The constant keeps every candidate above the zeros.
      rough[at] = support === 0 ? 0 : 10 + support + MARGIN_SHARE * margin[touched[at]];
    }
    return largest(rough.subarray(0, touched.length), count).map((at) => touched[at]);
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
    const { starts, columns, values } = this.ballots;
    const votes = (api: number) => api !== self && starts[api] < starts[api + 1];
    const neighbours = this.index.neighbours(vector, NEIGHBOURS, votes, POSTINGS_READ);
    const total = neighbours.reduce((sum, { similarity }) => sum + similarity * similarity, 0.01);
    for (const { api, similarity } of neighbours) {
      const share = (similarity * similarity) / total;
      for (let at = starts[api]; at < starts[api + 1]; at++) {
        vote.add(columns[at], values[at] * share);
        nearest[columns[at]] = Math.max(nearest[columns[at]], values[at] * similarity);
      }
    }
    for (const tag of vote.touched) this.favour(tag, vote.values[tag]);
  }
}
