import type { Values } from "./family.js";

/**
 * Log-odds for one unit of each signal, fitted as docs/taxonomy.md describes. The columns are the first estimate and
 * the final one, which also sees the rivals; then the same two without the bundled references.
 */
const FITTED: Record<string, number[]> = {
  intercept: [-4.66, -3.65, -4.74, -3.9],
  subsumption: [0.68, 0.16, 1.42, 0.84],
  "shared-apis": [0.48, 0.49, 0.75, 0.69],
  "named-under-parent": [0.48, 0.26, 0.44, 0.33],
  "named-by-parent": [-1.09, -0.13, 0, 0],
  "tagged-together": [0.04, 0.22, 0.01, 0.14],
  "parent-more-used": [0.14, 0, 0.22, 0],
  "parent-far-commoner": [-0.26, -0.12, -0.24, -0.24],
  clustering: [0.08, 0, 0.07, 0],
  "parent-commoner": [0.44, 0.13, 0.73, 0.2],
  "parent-rare": [-0.17, 0, -0.21, 0],
  "parent-major": [0.52, 0.17, 0.8, 0.34],
  "child-widespread": [-1.08, -0.29, -0.26, 0],
  "child-literal": [1.55, 0.34, 1.44, 0.52],
  "parent-literal": [-2.62, -1.05, -2.07, -1.06],
  "words-point-to-parent": [0.3, 0, 0, 0],
  "similar-descriptions": [0.25, 0.13, 0.1, 0.06],
  "similar-topics": [0, 0, 0, 0],
  "stated-in-text": [1.32, 0.85, 1.7, 1.25],
  "label-contains": [2.85, 1.58, 4.14, 2.91],
  "few-apis": [0.55, 0.12, 0.09, 0],
  "parent-phrase": [-0.83, -0.5, -0.51, -0.52],
  "parent-plural": [-1.11, -0.34, -0.97, -0.41],
  "similar-glosses": [1, 0.65, 0.84, 0.82],
  "gloss-points-to-parent": [0.65, 0.27, 0.29, 0],
  "listed-by-parent": [0.21, 0.62, 0, 0.3],
  "title-holds-child": [-0.98, -0.39, -0.77, -0.42],
  "child-glossed": [-0.38, -0.12, -0.61, -0.31],
  "parent-unglossed": [-0.68, -0.66, -0.74, -0.44],
  "similar-definitions": [0.8, 0.96, 0.84, 0.82],
  "near-in-meaning": [0.45, 0.53, 0.23, 0.31],
  "shared-neighbours": [1.06, 0, 1.29, 0.2],
  "parent-central": [0.43, 0, 0.03, 0],
  "child-central": [-0.28, 0, -0.12, 0],
  "parent-defines": [0.35, 0.14, 0.49, 0.17],
  "named-above": [0.96, 0.83, 0, 0],
  "defined-by-parent": [0.72, 0.61, 0, 0],
  "words-defined-by-parent": [0.94, 0.5, 0, 0],
  "defined-like-parent": [1.58, 0.75, 0, 0],
  "parent-broad": [0.4, 0.14, 0, 0],
  "parent-vague": [-0.21, -0.22, 0, 0],
  "child-vague": [-0.44, -0.38, 0, 0],
  "child-basic": [-0.21, -0.06, 0, 0],
  "proper-name": [-0.53, -0.78, 0, 0],
  "name-within-name": [3.64, 2.53, 0, 0],
  "head-word": [3.61, 2.35, 4.67, 3.28],
  wordnet: [0.34, 0.11, 0, 0],
  "bundled-reference": [0.77, 0.66, 0, 0],
  "little-use": [3.25, 2.13, 1, 0.57],
  "set-phrase": [-3.76, -3.76, 0, 0],
  "leads-rivals": [0, 2.57, 0, 2.14],
  "through-another": [0, 1.5, 0, 1.21],
  "relatives-agree": [0, 2.02, 0, 1.73],
  "reverse-likely": [0, -2.52, 0, -1.66],
  "child-has-children": [0, -0.54, 0, -0.57],
};

/** The fit had too few pairs with these. An imported reference, or a statement that stands alone, suffices. */
const BY_JUDGEMENT: Values = { "imported-reference": 6, "linked-category": 4, "stated-alone": 5 };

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
