import { tally } from "../../collections.js";
import { type KnownTree, type TagSpace, UNPLACED } from "./tag-space.js";

/** What draws each tag after another, whatever their subjects. */
export interface Pulls {
  /** By tag: its known parent, or else its is-a parent. */
  leaders: Int32Array;
  /** By tag: how hard its is-a parent pulls it, from 0 to 1. */
  strengths: Float32Array;
  /** By tag: the APIs of its children, each counted by its pull. */
  drawnApis: Float32Array;
}

/** An edge of this probability does not pull. */
const UNSURE = 0.4;
export const STRONG_PULL = 0.25;

/**
 * An is-a edge pulls by its probability and its parent's standing. A parent with more children than APIs, such as
 * Management over every "… Management", is a word that they share rather than their subject. Nor does a tag pull one
 * that is far more used.
 */
export function pullsOf({ matrices: { uses } }: TagSpace, { parents, edges }: KnownTree): Pulls {
  const pulls = {
    leaders: parents.slice(),
    strengths: new Float32Array(parents.length),
    drawnApis: new Float32Array(parents.length),
  };
  const children = tally(edges.map(({ parent }) => parent));
  for (const { child, parent, probability } of edges) {
    if (parents[child] !== UNPLACED) continue;
    pulls.leaders[child] = parent;
    const standing = uses[parent] / (uses[parent] + (children.get(parent) ?? 1));
    const sureness = Math.max(0, probability - UNSURE) / (1 - UNSURE);
    pulls.strengths[child] = (sureness * standing ** 4) / Math.max(1, uses[child] / (uses[parent] || 1));
    pulls.drawnApis[parent] += pulls.strengths[child] * uses[child];
  }
  return pulls;
}
