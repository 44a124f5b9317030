import type { Values } from "./family.js";

/**
 * Log-odds for one unit of each signal, fitted as docs/taxonomy.md describes. The columns are the first estimate and
 * the final one, which also sees the rivals; then the same two without the bundled references.
 */
const FITTED: Record<string, number[]> = {
  intercept: [-4.99, -3.94, -5.28, -4.61],
  subsumption: [1.34, 0.96, 2.28, 1.75],
  "shared-apis": [0.77, 0.37, 0.96, 0.69],
  "named-under-parent": [0.48, 0.18, 0.67, 0.31],
  clustering: [0.31, 0.15, 0.23, 0],
  "parent-commoner": [0.2, 0, 0.27, 0.06],
  "parent-major": [0.74, 0.21, 0.72, 0.14],
  "child-widespread": [-3.67, -2.31, -2.12, -1.24],
  "child-literal": [0.74, 0.57, 0.52, 0.63],
  "parent-literal": [-1.36, -0.52, -1.13, -0.69],
  "words-point-to-parent": [2.63, 0.41, 2.75, 1.2],
  "similar-descriptions": [0.44, 0.17, 0.34, 0.17],
  "similar-topics": [0.69, 0.77, 0.22, 0.16],
  "stated-in-text": [0.27, 0.11, 1.54, 1.12],
  "label-contains": [5.97, 3.6, 6.61, 4.43],
  "few-apis": [1.93, 0.38, 1.46, 0],
  "parent-plural": [-0.95, -0.22, -0.79, -0.28],
  "named-above": [1.16, 0.45, 0, 0],
  "defined-by-parent": [1.38, 0.72, 0, 0],
  "words-defined-by-parent": [1.17, 0.4, 0, 0],
  "defined-like-parent": [2.31, 1.1, 0, 0],
  "same-branch": [1.03, 0.6, 0, 0],
  siblings: [-0.93, -0.45, 0, 0],
  "parent-broad": [0.33, 0.1, 0, 0],
  "child-vague": [-0.65, -0.39, 0, 0],
  "proper-name": [-1.9, -2.57, 0, 0],
  "name-within-name": [5.02, 2.69, 0, 0],
  "head-word": [5.42, 3, 6.15, 3.72],
  wordnet: [0, 0, 0, 0],
  "bundled-reference": [2.42, 1.51, 0, 0],
  "little-use": [3.43, 2.02, 0.62, 0.48],
  "leads-rivals": [0, 4.56, 0, 4.35],
  "through-another": [0, 2.6, 0, 1.28],
  "child-has-children": [0, -0.57, 0, -0.46],
};

/** The fit had too few pairs with these. An imported reference, or a statement that stands alone, suffices. */
const BY_JUDGEMENT: Values = { "imported-reference": 6, "linked-category": 4, "stated-alone": 5, "parent-rare": -1 };

export function weightsFor(hasReferences: boolean): { first: Values; final: Values } {
  const column = (at: number): Values => ({
    ...BY_JUDGEMENT,
    ...Object.fromEntries(Object.entries(FITTED).map(([name, row]) => [name, row[at]])),
  });
  return hasReferences ? { first: column(0), final: column(1) } : { first: column(2), final: column(3) };
}

/** How far decisions can move a weight. A fitted one rests on thousands of pairs, and many move together. */
export function spreadOf(name: string): number {
  return name in BY_JUDGEMENT ? 1 : 0.1;
}
