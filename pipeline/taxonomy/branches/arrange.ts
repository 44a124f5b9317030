import { groupBy } from "../../collections.js";
import { rowProduct } from "../../maths/dense.js";
import { rowOf, valueAt } from "../../maths/sparse.js";
import { contentStems } from "../../text/content-stems.js";
import type { Branches } from "./choose-branches.js";
import { type KnownTree, parentsFirst, type TagSpace, TOP, UNPLACED } from "./tag-space.js";

const MOST_CHILDREN = 40;
/** Groupings stop short of the limit, which leaves room for later edges and decisions. */
const MOST_FILLED = 38;
/** A head keeps this much room for groupings, however many is-a children it has. */
const LEAST_LIMBS = 10;
const MOST_LEVELS = 6;
const MOST_READ_APIS = 50;
const MOST_COMPARED = 80;

// These are worth so much cosine. Crowding spreads the tags over about a dozen limbs, where a head would take them all.
const EVIDENCE_WORTH = 0.3;
const HEAD_START = 0.1;
const PEER_COST = 0.6;
const LEVEL_COST = 0.03;
const CROWDING_COST = 0.02;

/**
 * Each tag's parent within its branch. A tag keeps a parent that `isGiven`; else it takes its is-a parent or its settled
 * one while the limits allow; else it goes under the more general tag that fits it best.
 */
export function arrange(
  space: TagSpace,
  known: KnownTree,
  { heads, facetHeads }: Branches,
  isGiven: Uint8Array,
): Int32Array {
  const { uses } = space.matrices;
  const wanted = wantedParents(known, heads, isGiven);
  const below = groupBy(wanted.keys(), (tag) => wanted[tag]);
  const widths = Int32Array.from(wanted, (_, tag) => below.get(tag)?.length ?? 0);
  const heights = new Int32Array(wanted.length);
  for (const tag of parentsFirst(wanted).reverse()) {
    if (wanted[tag] >= 0) heights[wanted[tag]] = Math.max(heights[wanted[tag]], heights[tag] + 1);
  }

  const parents = new Int32Array(wanted.length).fill(UNPLACED);
  const levels = new Int32Array(wanted.length);
  const waiting = (below.get(UNPLACED) ?? []).filter((tag) => heads[tag] >= 0);
  const attach = (root: number, parent: number): void => {
    parents[root] = parent;
    const limb = [root];
    for (const tag of limb) {
      levels[tag] = (levels[parents[tag]] ?? 0) + 1;
      for (const child of below.get(tag) ?? []) {
        if (levels[tag] < MOST_LEVELS || isGiven[child]) {
          parents[child] = tag;
          limb.push(child);
        } else waiting.push(child);
      }
    }
  };
  for (const head of below.get(TOP) ?? []) attach(head, TOP);

  // By branch, the tags that may take more children: the head, and then the most used first.
  const hosts = new Map(
    Array.from(
      groupBy(heads.keys(), (tag) => heads[tag]),
      ([head, tags]) => [head, new Set([head, ...tags])],
    ),
  );
  const grouped = new Int32Array(wanted.length);
  const aside = new Set(facetHeads.values());
  const fitOf = parentFit(space);
  const hasRoom = (tag: number): boolean => levels[tag] > 0 && levels[tag] < MOST_LEVELS && widths[tag] < MOST_CHILDREN;
  const bestHost = (tag: number): number => {
    const fit = fitOf(tag);
    // Places and vendors are not under each other for being used alike.
    const headStart = aside.has(heads[tag]) ? 2 : HEAD_START;
    let [best, bestFit, compared] = [heads[tag], Number.NEGATIVE_INFINITY, 0];
    const open = hosts.get(heads[tag]) as Set<number>;
    for (const other of open) {
      if (compared >= MOST_COMPARED || (compared > 0 && uses[other] <= uses[tag])) break;
      if (levels[other] >= MOST_LEVELS || widths[other] >= MOST_FILLED) open.delete(other);
      if (levels[other] === 0 || !open.has(other)) continue;
      const isTooDeep = levels[other] + 1 + heights[tag] > MOST_LEVELS;
      const isHead = other === heads[tag];
      const peerage = isHead ? -headStart : (PEER_COST * (uses[tag] + 1)) / (uses[other] + 1);
      const value =
        fit(other) - peerage - LEVEL_COST * levels[other] - CROWDING_COST * grouped[other] - Number(isTooDeep);
      if (value > bestFit) [best, bestFit] = [other, value];
      compared++;
    }
    return best;
  };
  for (const tag of waiting) {
    // One whose is-a parent lies too deep stays where it was.
    const best = hasRoom(known.parents[tag]) ? known.parents[tag] : bestHost(tag);
    widths[best]++;
    grouped[best]++;
    attach(tag, best);
  }
  return parents;
}

/** The parents that tags have before any is grouped, with no cycle and no more children than fit. */
function wantedParents({ parents, edges }: KnownTree, heads: Int32Array, isGiven: Uint8Array): Int32Array {
  const wanted = parents.map((parent, tag) => (heads[tag] === tag ? TOP : parent));
  const widths = new Int32Array(wanted.length);
  for (const [tag, parent] of wanted.entries()) {
    if (parent < 0) continue;
    if (isGiven[tag] || widths[parent] < MOST_CHILDREN) widths[parent]++;
    else wanted[tag] = UNPLACED;
  }
  const isUnder = (tag: number, above: number): boolean => {
    while (tag >= 0 && tag !== above) tag = wanted[tag];
    return tag === above;
  };
  const kinds = new Int32Array(wanted.length);
  for (const { child, parent } of edges) if (wanted[child] === parent) kinds[parent]++;
  // The most used children first, since those are what a visitor looks for under the parent.
  for (const { child, parent } of edges.toSorted((a, b) => a.child - b.child)) {
    if (isGiven[child] || wanted[child] === TOP || wanted[child] === parent || heads[child] !== heads[parent]) continue;
    const isFull =
      widths[parent] >= MOST_CHILDREN || (heads[parent] === parent && kinds[parent] >= MOST_CHILDREN - LEAST_LIMBS);
    if (isFull || isUnder(parent, child)) continue;
    if (wanted[child] >= 0) widths[wanted[child]]--;
    wanted[child] = parent;
    widths[parent]++;
    kinds[parent]++;
  }
  return wanted;
}

/** How well a tag fits under another: alike, on the same APIs, and named by the same words. */
function parentFit({ labels, matrices, profiles }: TagSpace) {
  const stems = labels.map(contentStems);
  const { apisOf } = matrices;
  return (tag: number) => {
    const own = rowOf(apisOf, tag).columns.subarray(0, MOST_READ_APIS);
    return (parent: number): number => {
      const isNamed = stems[parent].length > 0 && stems[parent].every((stem) => stems[tag].includes(stem));
      let shared = 0;
      for (const api of own) shared += valueAt(apisOf, parent, api);
      return (
        rowProduct(profiles, tag, profiles, parent) + EVIDENCE_WORTH * (shared / (own.length + 1) + Number(isNamed))
      );
    };
  };
}
