import { denseRow } from "../maths/dense.js";
import { dot, fitLogistic, type LogisticExample, sigmoid } from "../maths/logistic-regression.js";
import { Hierarchy } from "../taxonomy/hierarchy.js";
import { contributions, type Estimate, type Learner } from "./learner.js";
import type { Ontology } from "./ontology.js";
import { finalTable, type PairTable, type SignalWeights, weightColumn } from "./pair-table.js";
import { termEvidence } from "./signals/term-evidence.js";
import { WEIGHTS } from "./weights.js";

/** How far decisions can move a weight, and an intercept. The weights rest on thousands of pairs. */
const [SPREAD, INTERCEPT_SPREAD] = [0.25, 0.5];

/** Logistic regression, refitted to all decisions in each round and held near the fitted weights. */
export const logisticLearner = {
  ofTags: (table, fitted, { ontology }) => estimator(table, fitted, ontology),
  ofTexts: (round) => estimates(finalTable(termEvidence(round), WEIGHTS.texts), WEIGHTS.texts.final, round.ontology),
} satisfies Learner;

export function estimates(table: PairTable, fitted: SignalWeights, ontology?: Ontology): Estimate[] {
  const estimateOf = estimator(table, fitted, ontology);
  return Array.from(table.children, (_, row) => estimateOf(row));
}

/** Gives each row's probability, once the verdicts on the table's pairs have moved the weights. */
function estimator(
  table: PairTable,
  fitted: SignalWeights,
  { accepted = [], rejected = [] }: Partial<Ontology> = {},
): (row: number) => Estimate {
  const { signals, nodes, children, parents, values } = table;
  const [yes, no] = [new Hierarchy(accepted), new Hierarchy(rejected)];
  const isDecided = nodes.map((node) => yes.edgesAbove(node).length + no.edgesAbove(node).length > 0);
  const examples: LogisticExample[] = [];
  children.forEach((child, row) => {
    if (!isDecided[child]) return;
    const parent = nodes[parents[row]];
    const positive = yes.edge(nodes[child], parent) !== undefined;
    if (positive || no.edge(nodes[child], parent)) examples.push({ features: denseRow(values, row), positive });
  });
  const spreads = signals.map(({ meaning }) => (meaning ? SPREAD : INTERCEPT_SPREAD));
  const weights = fitLogistic(examples, { means: weightColumn(table, fitted), spreads });
  return (row) => {
    const features = denseRow(values, row);
    const probability = sigmoid(dot(features, weights));
    const explain = () => contributions(signals, features, weights);
    return { child: nodes[children[row]], parent: nodes[parents[row]], probability, belief: probability, explain };
  };
}
