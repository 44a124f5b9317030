import { Accumulator } from "../../maths/accumulator.js";
import { rowProduct } from "../../maths/dense.js";
import {
  denseProfiles,
  placeInSpace,
  textVectors,
  type WordSpace,
  type WordVectors,
} from "../../text/word-profiles.js";
import { signal } from "../pair-table.js";
import type { NumberedConcepts, SignalFamily } from "./numbered-concepts.js";

/** A tag is compared with this many of the commonest, so that the work grows no faster than the tags. */
const COMMON_TAGS = 150;
const OFFERED = 4;
/** The mean cosine between two APIs of one tag starts from what is usual, as if from this many pairs. */
const [USUAL_COSINE, USUAL_PAIRS] = [0.15, 6];

/** Where the concepts lie among the catalogue's words: by their APIs, and by what their label and gloss say. */
export function similaritySignals(
  { all, count, tagged: { uses } }: NumberedConcepts,
  { vectors, space }: { vectors: WordVectors; space: WordSpace },
): SignalFamily {
  const profiles = denseProfiles(
    space.apis,
    all.map(({ apis }) => apis),
  );
  const definitions = textVectors(
    all.map(({ labels, gloss = "" }) => `${labels[0]} ${labels[0]} ${gloss}`),
    vectors,
  );
  const meanings = placeInSpace(definitions, space);
  const tightness = all.map(({ apis }, concept) => {
    // The APIs' cosines to their unit mean add up to the length of their sum.
    const length = apis.reduce((sum, api) => sum + rowProduct(space.apis, api, profiles, concept), 0);
    const cosines = length ** 2 - apis.length + USUAL_PAIRS * USUAL_COSINE;
    return Math.sqrt(Math.max(0, cosines / (apis.length * (apis.length - 1) + USUAL_PAIRS))) - Math.sqrt(USUAL_COSINE);
  });
  const common = [...uses.keys()].sort((a, b) => uses[b] - uses[a]).slice(0, COMMON_TAGS);
  const near = new Accumulator(count);
  let child = 0;
  let nearest: number[] = [];
  return {
    signals: [
      signal("similar-descriptions", "the two tags' APIs are described alike", (parent) =>
        rowProduct(profiles, child, profiles, parent),
      ),
      signal("nearest-descriptions", "of the commoner tags, the parent's APIs are most like the child's", (parent) =>
        nearest.includes(parent) ? 1 / (1 + nearest.indexOf(parent)) : 0,
      ),
      signal("apis-fit-parent", "the child's APIs use words like those that name and define the parent", (parent) =>
        rowProduct(profiles, child, meanings, parent),
      ),
      signal(
        "parent-narrow",
        "the parent's APIs are much alike, as those of a specific tag are",
        (parent) => tightness[parent],
      ),
    ],
    focus(concept, offer) {
      child = concept;
      near.clear();
      // One API's words say less than its other tags do.
      for (const tag of uses[child] > 1 ? common : []) {
        if (uses[tag] <= uses[child]) break;
        near.add(tag, rowProduct(profiles, child, profiles, tag));
      }
      nearest = near.top(OFFERED);
      nearest.forEach(offer);
    },
  };
}
