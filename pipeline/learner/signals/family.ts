/** By signal name. A signal that is left out is 0. */
export type Values = Record<string, number>;

/** Signals that come from one kind of evidence. Concepts are numbered from 0. */
export interface SignalFamily {
  /** What a high value of each signal means, as a reviewer reads it. */
  meanings: Record<string, string>;
  /** Does the work that all of a child's pairs share, so that no table of all pairs is ever held. */
  inspect(child: number): {
    /** The parents that this evidence puts forward. */
    candidates: Iterable<number>;
    /** The signals' values by name, for a parent that any family put forward. */
    measure(parent: number): Values;
  };
}

/** How many parents a ranking puts forward. */
export const CANDIDATES = 10;

/** How far `part` of `whole` exceeds the share that chance gives, from 0 to 1. A small whole counts for less. */
export function excessShare(part: number, whole: number, chance: number): number {
  return Math.sqrt(Math.max(0, part / (whole + 2) - chance));
}

export function keepStrongest<Key>(strengths: Map<Key, number>, key: Key, strength: number): void {
  if (strength > (strengths.get(key) ?? 0)) strengths.set(key, strength);
}

/** What lies above the start, each with the number of steps to it, nearest first. Safe on cycles. */
export function stepsAbove<Node>(
  start: Node,
  parentsOf: (node: Node) => Iterable<Node>,
  most: number,
): Map<Node, number> {
  const steps = new Map([[start, 0]]);
  for (const [node, count] of steps) {
    if (count === most) break;
    for (const parent of parentsOf(node)) if (!steps.has(parent)) steps.set(parent, count + 1);
  }
  return steps;
}
