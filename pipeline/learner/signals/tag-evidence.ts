import { sigmoid } from "../../maths/logistic-regression.js";
import type { WordNet } from "../../taxonomy/references/wordnet.js";
import type { WeightedWord } from "../../topics/model.js";
import type { CandidatePair, EvidenceSource } from "../signal.js";
import { coOccurrenceSignals } from "./co-occurrence.js";
import type { SignalFamily, Values } from "./family.js";
import { type Gloss, Glosses, glossSignals } from "./glosses.js";
import { labelSignals, type References } from "./label-signals.js";
import { neighbourhoodSignals } from "./neighbourhood.js";
import { RIVAL_MEANINGS, rivalSignals } from "./rivals.js";
import { Senses } from "./senses.js";
import { descriptionSignals, topicSignals } from "./similarity.js";
import { statementSignals } from "./statements.js";
import { type LabelledConcept, type TaggedApi, TaggedCatalogue } from "./tagged-catalogue.js";
import { spreadOf, weightsFor } from "./weights.js";
import { wordNetSignals } from "./wordnet-signals.js";

export interface TagEvidenceInput extends References {
  concepts: LabelledConcept[];
  apis: TaggedApi[];
  /** More text in which to look for statements. */
  documents?: string[];
  /** The top words of each concept's SL-LDA topic. */
  topics?: ReadonlyMap<string, readonly WeightedWord[]>;
  /** By concept, the resources that it is linked to. */
  glosses?: ReadonlyMap<string, Gloss[]>;
  wordNet?: WordNet;
}

const PARENTS_KEPT = 8;
/** Beside a child's best candidate, one with a lower estimate is not worth keeping. */
const LEAST_ESTIMATE = 0.01;

interface Measured {
  parent: number;
  values: Values;
  estimate: number;
}

/** Each concept's likeliest parents, with what the catalogue, the labels and the references say of each. */
export function tagEvidence(input: TagEvidenceInput): EvidenceSource {
  const catalogue = new TaggedCatalogue(input.concepts, input.apis);
  const { concepts } = catalogue;
  const glosses = new Glosses(catalogue, input.glosses);
  const senses = input.wordNet && new Senses(catalogue, input.wordNet, glosses);
  const families = [
    coOccurrenceSignals(catalogue),
    descriptionSignals(catalogue),
    topicSignals(concepts.map(({ iri }) => input.topics?.get(iri) ?? [])),
    statementSignals(catalogue, [...input.apis.map(({ text }) => text), ...(input.documents ?? [])]),
    labelSignals(catalogue, input, senses),
    glossSignals(catalogue, glosses),
    neighbourhoodSignals(catalogue, glosses, senses),
    ...(senses ? [wordNetSignals(catalogue, senses)] : []),
  ];
  const { first, second, final } = weightsFor(senses !== undefined);
  const alone = concepts.map((_, child) => likeliestParents(child, catalogue, families, first));
  // Estimates that have seen their rivals are sharper, and so make better rivals in turn.
  const amongRivals = withRivals(alone).map((parents) =>
    likeliest(parents.map((pair) => ({ ...pair, estimate: estimateOf([pair.values, pair.rivals], second) }))),
  );
  const pairs = withRivals(amongRivals).flatMap((parents, child) =>
    parents.map(
      ({ parent, values, rivals }): CandidatePair => ({
        child: concepts[child].iri,
        parent: concepts[parent].iri,
        values: Object.assign(values, compact([rivals])),
      }),
    ),
  );
  const signals = [...families.map(({ meanings }) => meanings), RIVAL_MEANINGS]
    .flatMap(Object.entries)
    .map(([name, meaning]) => ({ name, meaning, priorWeight: final[name], priorSpread: spreadOf(name) }));
  return { name: "tags", intercept: final.intercept, interceptSpread: spreadOf("intercept"), signals, pairs };
}

function likeliestParents(
  child: number,
  catalogue: TaggedCatalogue,
  families: SignalFamily[],
  weights: Values,
): Measured[] {
  const findings = families.map((family) => family.inspect(child));
  const candidates = [...new Set(findings.flatMap(({ candidates }) => [...candidates]))]
    .filter((parent) => catalogue.mayBeAbove(child, parent))
    .map((parent) => {
      const parts = findings.map(({ measure }) => measure(parent));
      return { parent, parts, estimate: estimateOf(parts, weights) };
    });
  return likeliest(candidates).map(({ parent, parts, estimate }) => ({ parent, values: compact(parts), estimate }));
}

function withRivals(measured: Measured[][]): (Measured & { rivals: Values })[][] {
  const rivalsOf = rivalSignals(
    measured.map((parents) => new Map(parents.map(({ parent, estimate }) => [parent, estimate]))),
  );
  return measured.map((parents, child) => parents.map((pair) => ({ ...pair, rivals: rivalsOf(child, pair.parent) })));
}

function estimateOf(parts: Values[], weights: Values): number {
  let logOdds = weights.intercept;
  for (const values of parts) {
    for (const name in values) {
      const value = values[name];
      if (value !== 0) logOdds += weights[name] * value;
    }
  }
  return sigmoid(logOdds);
}

function likeliest<Pair extends { parent: number; estimate: number }>(pairs: Pair[]): Pair[] {
  return pairs
    .sort((a, b) => b.estimate - a.estimate || a.parent - b.parent)
    .filter(({ estimate }, rank) => rank === 0 || (rank < PARENTS_KEPT && estimate >= LEAST_ESTIMATE));
}

function compact(parts: Values[]): Values {
  const kept: Values = {};
  for (const values of parts) {
    for (const name in values) {
      const rounded = Math.round(values[name] * 1000) / 1000;
      if (rounded !== 0) kept[name] = rounded;
    }
  }
  return kept;
}
