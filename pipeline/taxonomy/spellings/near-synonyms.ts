import { type DenseRows, rowProduct, rowProducts } from "../../maths/dense.js";
import { sigmoid } from "../../maths/logistic-regression.js";
import { contentStems } from "../../text/content-stems.js";
import type { LikelySynonym } from "./group-spellings.js";

const LEAST_COSINE = 0.8;
/** "Web Analytics" is near "Analytics" because it is a kind of it. "Microsoft Azure" is nearer still to "Azure". */
const LEAST_COSINE_OF_PART = 0.92;
const LEAST_LIKENESS_OF_USE = 0.4;

/**
 * Tags that a sentence model takes for synonyms and that are used alike. `labels` has the commonest first, `meanings`
 * their vectors, and `uses` their word profiles.
 */
export function nearSynonyms(labels: readonly string[], meanings: DenseRows, uses: DenseRows): LikelySynonym[] {
  const cosines = rowProducts(meanings, meanings).values;
  const stems = labels.map(contentStems);
  const holds = (whole: number, part: number): boolean => stems[part].every((stem) => stems[whole].includes(stem));
  const found: LikelySynonym[] = [];
  for (let rarer = 0; rarer < labels.length; rarer++) {
    for (let commoner = 0; commoner < rarer; commoner++) {
      const cosine = cosines[rarer * labels.length + commoner];
      if (cosine < LEAST_COSINE) continue;
      const least = holds(rarer, commoner) === holds(commoner, rarer) ? LEAST_COSINE : LEAST_COSINE_OF_PART;
      const differInNumber = labels[rarer].match(/\d+/)?.[0] !== labels[commoner].match(/\d+/)?.[0];
      if (cosine < least || differInNumber || rowProduct(uses, rarer, uses, commoner) < LEAST_LIKENESS_OF_USE) continue;
      const probability = sigmoid(12 * (cosine - least) - 0.5);
      found.push({
        spelling: labels[rarer],
        other: labels[commoner],
        probability,
        reason: "near in the sentence model",
      });
    }
  }
  return found;
}
