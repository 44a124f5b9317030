import { tally } from "../../collections.js";
import { type DenseRows, rowProduct, rowProducts } from "../../maths/dense.js";
import { highestColumns } from "../../maths/k-means.js";
import { type Pulls, STRONG_PULL } from "./pulls.js";
import type { TagSpace } from "./tag-space.js";

const MOST_CANDIDATES = 40;
/** A shorter label heads a branch if it covers it this nearly as well. */
const NEARLY = 0.9;

/** Finds the head among the members of a branch, of which the most used come first. `middles` are the branches' centres. */
export function headFinder(space: TagSpace, pulls: Pulls, middles: DenseRows) {
  const { labels, profiles, weights } = space;
  const branchOfApi = highestColumns(rowProducts(space.apis, middles));
  const sizes = tally(branchOfApi);
  return (branch: number, members: number[]): number => {
    // The overlap of the APIs that mention a tag and those of the branch is low for a narrow tag and for a vague one.
    const cover = (tag: number): number => {
      const apis = space.mentionsOf(tag);
      return (
        (apis.filter((api) => branchOfApi[api] === branch).length + 0.1) / (apis.length + (sizes.get(branch) ?? 1))
      );
    };
    const merits = members
      .slice(0, MOST_CANDIDATES)
      .map((tag) => weights[tag] * rowProduct(profiles, tag, middles, branch) * cover(tag));
    let head = members[merits.indexOf(Math.max(...merits))];
    // Travel, not Flights.
    while (pulls.strengths[head] > STRONG_PULL && members.includes(pulls.leaders[head])) head = pulls.leaders[head];
    // Government, not Federal Government.
    const label = labels[head].toLowerCase();
    const isWider = (tag: number) =>
      label.endsWith(` ${labels[tag].toLowerCase()}`) && cover(tag) > NEARLY * cover(head);
    return members.find(isWider) ?? head;
  };
}
