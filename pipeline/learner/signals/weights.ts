import type { Values } from "./family.js";

/**
 * Log-odds for one unit of each signal, fitted as docs/taxonomy.md describes. The columns are the first estimate, the
 * second, which also sees the rivals, and the final one; then the same three without the bundled references.
 */
const FITTED: Record<string, number[]> = {
  intercept: [-4.57, -3.55, -3.62, -4.67, -4.23, -4.23],
  subsumption: [0.77, 0.16, 0.31, 1.7, 1.16, 1.18],
  "shared-apis": [0.43, 0.5, 0.41, 0.64, 0.61, 0.56],
  "named-under-parent": [0.48, 0.17, 0.22, 0.48, 0.32, 0.32],
  "named-by-parent": [-1.27, -0.06, -0.28, -0.24, 0, 0],
  "tagged-together": [0.05, 0.19, 0.16, 0.01, 0.07, 0.07],
  "parent-far-commoner": [-0.37, -0.15, -0.12, -0.37, -0.35, -0.27],
  clustering: [0.05, 0, 0, 0.05, 0, 0],
  "parent-commoner": [0.41, 0.06, 0.12, 0.7, 0.08, 0.17],
  "parent-rare": [-0.06, 0, 0, -0.14, 0, 0],
  "parent-major": [0.81, 0, 0, 1.19, 0, 0.16],
  "child-major": [-0.93, 0, 0, -0.98, 0, -0.03],
  "child-widespread": [-0.55, -0.55, -0.42, 0, -0.15, -0.16],
  "child-literal": [1.62, 0.33, 0.49, 1.54, 0.53, 0.7],
  "parent-literal": [-2.74, -0.74, -1.02, -2.14, -0.76, -0.97],
  "words-point-to-parent": [0.25, 0, 0, 0, 0, 0],
  "similar-descriptions": [0.28, 0.16, 0.16, 0.1, 0.07, 0.08],
  "similar-topics": [0, 0, 0, 0, 0, 0],
  "stated-in-text": [1.33, 0.84, 0.72, 1.8, 1.33, 1.26],
  "label-contains": [2.68, 1.32, 1.43, 3.92, 2.86, 2.82],
  "few-apis": [0.43, 0.07, 0.11, 0, 0, 0],
  "parent-phrase": [-0.85, -0.4, -0.39, -0.5, -0.43, -0.36],
  "parent-plural": [-1.15, -0.2, -0.29, -1.01, -0.23, -0.3],
  "similar-glosses": [0.79, 0.42, 0.39, 0.76, 0.71, 0.7],
  "gloss-points-to-parent": [0.75, 0.36, 0.39, 0.32, 0.08, 0.09],
  "listed-by-parent": [0.2, 0.57, 0.39, 0.03, 0.27, 0.14],
  "title-holds-child": [-0.96, -0.47, -0.48, -0.7, -0.43, -0.43],
  "child-glossed": [-0.35, -0.04, -0.08, -0.62, -0.21, -0.26],
  "parent-unglossed": [-0.69, -0.6, -0.54, -0.65, 0, -0.14],
  "similar-definitions": [0.85, 1.24, 1.15, 0.76, 0.71, 0.7],
  "near-in-meaning": [0.52, 0.67, 0.69, 0.21, 0.28, 0.28],
  "shared-neighbours": [1.07, 0, 0, 1.37, 0.71, 0.68],
  "parent-central": [0.47, 0, 0, 0.09, 0, 0],
  "child-central": [-0.31, 0, 0, -0.11, 0, 0],
  "parent-defines": [0.36, 0, 0.1, 0.48, 0, 0.09],
  "named-above": [0.94, 0.85, 0.78, 0, 0, 0],
  "defined-by-parent": [0.67, 0.63, 0.56, 0, 0, 0],
  "words-defined-by-parent": [1.06, 0.5, 0.46, 0, 0, 0],
  "defined-like-parent": [1.58, 0.86, 0.83, 0, 0, 0],
  "parent-broad": [0.41, 0.1, 0.12, 0, 0, 0],
  "parent-vague": [-0.23, -0.22, -0.18, 0, 0, 0],
  "child-vague": [-0.45, -0.43, -0.4, 0, 0, 0],
  "child-basic": [-0.23, -0.1, -0.11, 0, 0, 0],
  "proper-name": [-0.45, -0.74, -0.62, 0, 0, 0],
  "name-within-name": [3.68, 2.47, 2.5, 0, 0, 0],
  "head-word": [3.67, 2.29, 2.49, 4.45, 3.09, 3.11],
  wordnet: [0.29, 0.07, 0.12, 0, 0, 0],
  "bundled-reference": [0.56, 0.47, 0.5, 0, 0, 0],
  "little-use": [3.34, 2.26, 2.26, 1.13, 0.83, 0.84],
  "set-phrase": [-4.27, -4.19, -4.01, 0, 0, 0],
  "leads-rivals": [0, 2.23, 1.93, 0, 1.85, 1.78],
  "through-another": [0, 1.79, 1.66, 0, 1.23, 1.16],
  "relatives-agree": [0, 1.37, 1.04, 0, 0.98, 0.58],
  "reverse-likely": [0, -2.42, -1.95, 0, -1.32, -1.29],
  "same-parent": [0, -0.45, 0, 0, -0.28, 0],
  "same-child": [0, 0.42, 0.46, 0, 0.05, 0.23],
  "child-has-children": [0, -0.66, -0.59, 0, -0.67, -0.55],
  "parent-has-children": [0, 0.24, 0.18, 0, 0.43, 0.31],
};

/** The fit had too few pairs with these. An imported reference, or a statement that stands alone, suffices. */
const BY_JUDGEMENT: Values = { "imported-reference": 6, "linked-category": 4, "stated-alone": 5 };

export function weightsFor(hasReferences: boolean): { first: Values; second: Values; final: Values } {
  const column = (at: number): Values => ({
    ...BY_JUDGEMENT,
    ...Object.fromEntries(Object.entries(FITTED).map(([name, row]) => [name, row[at]])),
  });
  const [first, second, final] = (hasReferences ? [0, 1, 2] : [3, 4, 5]).map(column);
  return { first, second, final };
}

/** How far decisions can move a weight. A fitted one rests on thousands of pairs, and many move together. */
export function spreadOf(name: string): number {
  return name in BY_JUDGEMENT ? 1 : 0.1;
}
