import { groupBy, tally, unique } from "../../collections.js";
import { Accumulator } from "../../maths/sparse.js";
import { contentStems } from "../../text/content-stems.js";
import { CANDIDATES, type SignalFamily, type Values } from "./family.js";
import type { TaggedCatalogue } from "./tagged-catalogue.js";
import { blend, product, type Vector } from "./word-vectors.js";

/** What a resource that a concept is linked to is called, and how it is described. */
export interface Gloss {
  title: string;
  description: string;
}

/** An abstract defines its subject first, and then wanders. */
const MOST_STEMS = 30;
/** Beside a word of a gloss: one of its title, and the gloss of a concept that it names. */
const [TITLE_WEIGHT, NAMED_WEIGHT] = [1.5, 0.35];

const MEANINGS = {
  "similar-glosses": "the two tags' linked resources are described in the same words",
  "gloss-points-to-parent": "APIs that use the words of the child's gloss have the parent's tag",
  "listed-by-parent": "the description of the parent's linked resource names the child",
  "title-holds-child": "the parent's linked resource has the child's label in its title",
  "child-glossed": "the child has a gloss, so the glosses are expected to agree",
  "parent-unglossed": "the child has a gloss and the parent has none",
};

/** The descriptions of the concepts' linked resources. They define the jargon that WordNet lacks. */
export class Glosses {
  readonly titles: string[][];
  readonly definitions: string[][];
  /** Unit vectors, empty for a concept with no gloss. Each takes in the glosses of the concepts that it names. */
  readonly vectors: Vector[];
  /** The concepts whose label is one word, by its stem. */
  readonly named: Map<string, number[]>;

  constructor({ concepts, labelStems }: TaggedCatalogue, given?: ReadonlyMap<string, Gloss[]>) {
    const stemsOf = (part: keyof Gloss): string[][] =>
      concepts.map(({ iri }) =>
        unique((given?.get(iri) ?? []).flatMap((gloss) => contentStems(gloss[part]))).slice(0, MOST_STEMS),
      );
    [this.titles, this.definitions] = [stemsOf("title"), stemsOf("description")];
    const names = labelStems.map((stems, concept) => [...stems, ...this.titles[concept]]);
    const users = tally(names.flatMap((stems, concept) => unique([...stems, ...this.definitions[concept]])));
    const weigh = (stems: string[], weight: number): [string, number][] =>
      stems.map((stem) => [stem, weight * Math.log(1 + concepts.length / (users.get(stem) as number))]);
    const own = this.definitions.map((stems, concept) =>
      blend([[new Map(stems.length > 0 ? [...weigh(stems, 1), ...weigh(names[concept], TITLE_WEIGHT)] : []), 1]]),
    );
    this.named = groupBy(labelStems.keys(), (concept) => labelStems[concept].join(" "));
    this.vectors = this.definitions.map((stems, concept) => {
      const named = stems.flatMap((stem) => this.named.get(stem)?.slice(0, 1) ?? []);
      return blend([[own[concept], 1], ...named.map((other): [Vector, number] => [own[other], NAMED_WEIGHT])]);
    });
  }
}

export function glossSignals(catalogue: TaggedCatalogue, glosses: Glosses): SignalFamily {
  const { labelStems, vocabulary, claims } = catalogue;
  const { titles, definitions, vectors, named } = glosses;
  const pointed = new Accumulator(labelStems.length);
  const shareIn = (label: string[], stems: string[]): number =>
    label.filter((stem) => stems.includes(stem)).length / (label.length || 1);
  return {
    meanings: MEANINGS,
    inspect(child) {
      if (vectors[child].size === 0) return { candidates: [], measure: () => ({}) };
      pointed.clear();
      for (const [stem, weight] of vectors[child]) {
        const number = vocabulary.get(stem);
        if (number !== undefined) pointed.addRow(claims, number, weight);
      }
      const words = [...titles[child], ...definitions[child]];
      return {
        candidates: [...words.flatMap((stem) => named.get(stem) ?? []), ...pointed.top(CANDIDATES / 2)],
        measure: (parent): Values => ({
          "similar-glosses": Math.sqrt(product(vectors[child], vectors[parent])),
          "gloss-points-to-parent": Math.sqrt(pointed.values[parent]),
          "listed-by-parent": shareIn(labelStems[child], definitions[parent]),
          "title-holds-child": shareIn(labelStems[child], titles[parent]),
          "child-glossed": 1,
          "parent-unglossed": Number(vectors[parent].size === 0),
        }),
      };
    },
  };
}
