import type { WordNet } from "../../taxonomy/references/wordnet.js";
import type { WeightedWord } from "../../topics/model.js";
import { sigmoid } from "../logistic-regression.js";
import type { CandidatePair, EvidenceSource, Signal } from "../signal.js";
import { coOccurrenceSignals } from "./co-occurrence.js";
import type { SignalFamily } from "./family.js";
import { labelSignals, type References } from "./label-signals.js";
import { RIVAL_SIGNALS, rivalSignals } from "./rivals.js";
import { descriptionSignals, topicSignals } from "./similarity.js";
import { statementSignals } from "./statements.js";
import { type LabelledConcept, type TaggedApi, TaggedCatalogue } from "./tagged-catalogue.js";
import { Meanings } from "./wordnet-signals.js";

export interface TagEvidenceInput extends References {
  concepts: LabelledConcept[];
  apis: TaggedApi[];
  /** More text in which to look for statements. */
  documents?: string[];
  /** The top words of each concept's SL-LDA topic. */
  topics?: ReadonlyMap<string, readonly WeightedWord[]>;
  wordNet?: WordNet;
}

const INTERCEPT = -5;
/** What WordNet's signals add to a usual pair. Having no WordNet is no evidence against it. */
const WITHOUT_WORDNET = 0.5;
/** The first estimate lacks the signals that compare a pair with its rivals, so it starts higher. */
const FIRST_INTERCEPT = -3.5;
/** The weights rest on many pairs, so one decision should move them little. */
const PRIOR_SPREAD = 0.5;
const PARENTS_KEPT = 8;

interface Measured {
  parent: number;
  values: Record<string, number>;
  estimate: number;
}

/** Each concept's likeliest parents, with what the catalogue, the labels and the references say of each. */
export function tagEvidence(input: TagEvidenceInput): EvidenceSource {
  const catalogue = new TaggedCatalogue(input.concepts, input.apis);
  const { concepts } = catalogue;
  const meanings = input.wordNet && new Meanings(catalogue, input.wordNet);
  const families = [
    coOccurrenceSignals(catalogue),
    descriptionSignals(catalogue),
    topicSignals(concepts.map(({ iri }) => input.topics?.get(iri) ?? [])),
    statementSignals(catalogue, [...input.apis.map(({ text }) => text), ...(input.documents ?? [])]),
    labelSignals(catalogue, input, meanings),
    ...(meanings ? [meanings.definitionSignals()] : []),
  ];
  const signals = families.flatMap((family) => family.signals);
  const offset = meanings ? 0 : WITHOUT_WORDNET;
  const measured = concepts.map((_, child) =>
    likeliestParents(child, catalogue, families, signals, FIRST_INTERCEPT + offset),
  );
  const estimates = measured.map((parents) => new Map(parents.map(({ parent, estimate }) => [parent, estimate])));
  const pairs = measured.flatMap((parents, child) =>
    parents.map(
      ({ parent, values }): CandidatePair => ({
        child: concepts[child].iri,
        parent: concepts[parent].iri,
        values: compact(Object.assign(values, rivalSignals(estimates, child, parent))),
      }),
    ),
  );
  return {
    name: "tags",
    intercept: INTERCEPT + offset,
    signals: [...signals, ...RIVAL_SIGNALS].map((signal) => ({ ...signal, priorSpread: PRIOR_SPREAD })),
    pairs,
  };
}

function likeliestParents(
  child: number,
  { phrases }: TaggedCatalogue,
  families: SignalFamily[],
  signals: Signal[],
  intercept: number,
): Measured[] {
  const findings = families.map((family) => family.inspect(child));
  const stems = phrases[child][0]?.join(" ");
  return (
    [...new Set(findings.flatMap(({ candidates }) => [...candidates]))]
      // Text cannot tell "books" from "booking", so all that it says of such a pair is an echo.
      .filter((parent) => parent !== child && !(stems && phrases[parent][0]?.join(" ") === stems))
      .map((parent) => {
        const values: Record<string, number> = Object.assign({}, ...findings.map(({ measure }) => measure(parent)));
        const logOdds = signals.reduce(
          (sum, { name, priorWeight }) => sum + priorWeight * (values[name] ?? 0),
          intercept,
        );
        return { parent, values, estimate: sigmoid(logOdds) };
      })
      .sort((a, b) => b.estimate - a.estimate || a.parent - b.parent)
      .slice(0, PARENTS_KEPT)
  );
}

function compact(values: Record<string, number>): Record<string, number> {
  const kept: Record<string, number> = {};
  for (const name in values) {
    const rounded = Math.round(values[name] * 1000) / 1000;
    if (rounded !== 0) kept[name] = rounded;
  }
  return kept;
}
