import { type FeatureTable, fitWeights, probabilityOf } from "./feature-table.js";
import { type Contribution, contributions, type Estimate, type Learner, strongerOf } from "./learner.js";
import type { Ontology } from "./ontology.js";
import { termTable } from "./term-table.js";

/** Logistic regression, refitted to all decisions in each round and held near prior weights. */
export const logisticLearner: Learner = (round) =>
  strongerOf(estimate(round.known, round.ontology), estimate(termTable(round), round.ontology));

function estimate(table: FeatureTable, ontology: Ontology): Estimate[] {
  const weights = fitWeights(table, ontology);
  return table.rows.map((row) => {
    const probability = probabilityOf(row, weights);
    const explain = (): Contribution[] => contributions(table.signals, row.features, weights);
    return { child: row.child, parent: row.parent, probability, belief: probability, explain };
  });
}
