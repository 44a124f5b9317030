import { unique } from "../collections.js";
import { apisByTag } from "./model/tagging.js";

/** The taxonomy over tags known by their positions, and the APIs that fall under each tag. */
export class Lineage {
  /** By tag, all that is below it. */
  readonly below: number[][];
  /** By API, its tags and all that is above them. */
  readonly covering: number[][];
  /** By tag, the APIs that have it or a tag below it. */
  readonly apisUnder: number[][];

  constructor(
    /** By tag, all that is above it, nearest first. */
    readonly above: number[][],
    readonly tagsByApi: number[][],
  ) {
    this.below = apisByTag(above, above.length);
    this.covering = tagsByApi.map((tags) =>
      tags.some((tag) => above[tag].length) ? unique([...tags, ...tags.flatMap((tag) => above[tag])]) : tags,
    );
    this.apisUnder = apisByTag(this.covering, above.length);
  }

  areRelated(tag: number, other: number): boolean {
    return this.above[tag].includes(other) || this.above[other].includes(tag);
  }
}
