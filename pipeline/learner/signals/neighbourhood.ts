import { CANDIDATES, keepStrongest, type SignalFamily } from "./family.js";
import type { Glosses } from "./glosses.js";
import type { Senses } from "./senses.js";
import type { TaggedCatalogue } from "./tagged-catalogue.js";
import { blend, nearestNeighbours, product, type Vector } from "./word-vectors.js";

/** Beside a concept's gloss: the words of its APIs, and WordNet's definitions, whose sense may be the wrong one. */
const [PROFILE_WEIGHT, WORDNET_WEIGHT] = [0.7, 0.4];

const MEANINGS = {
  "similar-definitions": "glosses and WordNet define the two in the same words",
  "near-in-meaning": "the parent is among the nearest in meaning to the child",
  "shared-neighbours": "the two are near in meaning to the same concepts",
  "parent-central": "the parent is among the nearest in meaning to many concepts",
  "child-central": "the child is among the nearest in meaning to many concepts",
  "parent-defines": "many concepts are defined by the parent's label",
};

/** Where concepts lie among each other, by all the words known of them. A wide concept lies amid its narrower ones. */
export function neighbourhoodSignals(catalogue: TaggedCatalogue, glosses: Glosses, senses?: Senses): SignalFamily {
  const { labelStems } = catalogue;
  const definitions = glosses.vectors.map((gloss, concept) =>
    blend([
      [gloss, 1],
      [blend([[senses?.wordsAround(concept) ?? new Map(), 1]]), WORDNET_WEIGHT],
    ]),
  );
  const meanings = definitions.map((definition, concept) =>
    blend([
      [definition, 1],
      [catalogue.profileOf(concept), PROFILE_WEIGHT],
    ]),
  );
  const neighbours = nearestNeighbours(meanings, CANDIDATES);
  const nearness = neighbours.map(
    (nearest) => new Map([...nearest.keys()].map((other, rank) => [other, 2 / (2 + rank)])),
  );
  const centrality = neighbours.map(() => 0);
  for (const nearest of nearness) for (const [other, weight] of nearest) centrality[other] += weight;
  // A concept is its own neighbour, as near as its nearest.
  const surroundings = neighbours.map((nearest, concept) =>
    blend([[nearest.size > 0 ? new Map(nearest).set(concept, Math.max(...nearest.values())) : nearest, 1]]),
  );
  const defined = definitionsByStem(catalogue, glosses, senses);
  const defines = labelStems.map((stems) =>
    Math.log1p(stems.length > 0 ? Math.min(...stems.map((stem) => defined.get(stem) ?? 0)) : 0),
  );
  return {
    meanings: MEANINGS,
    inspect: (child) => ({
      candidates: neighbours[child].keys(),
      measure: (parent) => ({
        "similar-definitions": Math.sqrt(product(definitions[child], definitions[parent])),
        "near-in-meaning": nearness[child].get(parent) ?? 0,
        "shared-neighbours": Math.sqrt(product(surroundings[child], surroundings[parent])),
        "parent-central": Math.log1p(centrality[parent]),
        "child-central": Math.log1p(centrality[child]),
        "parent-defines": defines[parent],
      }),
    }),
  };
}

/** How many concepts have each stem in their gloss or their definition, and not in their own label. */
function definitionsByStem({ labelStems }: TaggedCatalogue, glosses: Glosses, senses?: Senses): Vector {
  const counts: Vector = new Map();
  labelStems.forEach((label, concept) => {
    const stems: Vector = new Map(glosses.definitions[concept].map((stem) => [stem, 1]));
    for (const [id, likelihood] of senses?.of[concept] ?? []) {
      for (const stem of senses?.wordNet.sense(id).definition ?? []) keepStrongest(stems, stem, likelihood);
    }
    for (const [stem, weight] of stems) if (!label.includes(stem)) counts.set(stem, (counts.get(stem) ?? 0) + weight);
  });
  return counts;
}
