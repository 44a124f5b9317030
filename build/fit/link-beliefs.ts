import type { LinkWeights } from "#pipeline/linking/signals.js";

/**
 * Where the fit of the link weights starts, in log-odds. A signal that no label shows keeps its belief: a slice without
 * abstracts says little about descriptions, and no label is about a class.
 */
export const LINK_BELIEFS: LinkWeights = {
  label: 2.5,
  "full-form": 3,
  part: 1.5,
  defined: 1,
  alias: -0.5,
  reworded: 0.3,
  extended: -0.5,
  shortened: 1,
  stripped: 0.5,
  "their-alias": -1,
  "alias-beside-title": -1,
  "listed-sense": -1,
  "same-spelling": 0.3,
  pluralised: -3,
  "pluralised-alias": -1,
  "other-case": -2,
  "alias-backed": 1,
  qualified: -3.8,
  "expected-qualified": -2,
  "qualifier-fits": 5,
  "qualifier-typical": 5,
  "qualifier-typical-of-tag": 2.5,
  described: -1,
  "description-fits": 4,
  "description-clashes": -3,
  "in-starter-index": 1.5,
  "class-unsupported": -2.2,
  "class-of-resource": -1,
  "class-beside-resource": -4,
};
