import { evenSample } from "#pipeline/collections.js";
import {
  finalTable,
  type IsAEvidence,
  type IsAWeights,
  type PairTable,
  type SignalWeights,
} from "#pipeline/learner/pair-table.js";
import { WEIGHTS } from "#pipeline/learner/weights.js";
import { denseRow } from "#pipeline/maths/dense.js";
import { fitLogistic, type LogisticExample } from "#pipeline/maths/logistic-regression.js";
import { type FitOptions, writeSource } from "./fitter.js";

/** The pairs of one catalogue or subject, with the right answers. */
export interface LabelledPairs {
  name: string;
  /** Those of one group are left out together. */
  group: string;
  /** How much it counts beside the others. */
  weight: number;
  evidence: IsAEvidence;
  verdict(child: string, parent: string): boolean | undefined;
  /** From 0 to 1. */
  score(table: PairTable, weights: SignalWeights): number;
}

/** The ridge penalty, as the standard deviation of a weight before any example. */
const SPREAD = 1;
/** However many pairs it has, a labelled set counts for no more than this many. */
const MOST_PAIRS = 1500;
/** Of more right or wrong pairs than this, a sample stands for all. */
const MOST_EXAMPLES = 6000;

/** No labelled catalogue has such evidence. An imported reference, or a statement that stands alone, suffices. */
const BY_JUDGEMENT: SignalWeights = {
  "imported-reference": 6,
  "linked-category": 4,
  "stated-alone": 5,
  "rejected-elsewhere": -1.5,
  "listed-with-rejected": -0.6,
};

function fitTables(sets: LabelledPairs[], tables: PairTable[], omitted: string[], start: SignalWeights): SignalWeights {
  const { signals } = tables[0];
  const columns = [...signals.keys()].filter((column) => !omitted.includes(signals[column].name));
  const names = columns.map((column) => signals[column].name);
  const examples = tables.flatMap(({ nodes, children, parents, values }, at) => {
    const verdicts = Array.from(children, (child, row) => sets[at].verdict(nodes[child], nodes[parents[row]]));
    const judged = [...verdicts.keys()].filter((row) => verdicts[row] !== undefined);
    const [right, wrong] = [true, false].map((verdict) => judged.filter((row) => verdicts[row] === verdict));
    const weight = sets[at].weight * Math.min(1, MOST_PAIRS / judged.length);
    return [right, wrong].flatMap((rows) => {
      const sample = evenSample(rows, MOST_EXAMPLES);
      return sample.map((row): LogisticExample => {
        const all = denseRow(values, row);
        return {
          positive: rows === right,
          features: columns.map((column) => all[column]),
          weight: (weight * rows.length) / sample.length,
        };
      });
    });
  });
  const prior = {
    means: names.map((name) => BY_JUDGEMENT[name] ?? 0),
    spreads: columns.map((column) =>
      signals[column].name in BY_JUDGEMENT ? 0.001 : signals[column].meaning ? SPREAD : 10,
    ),
  };
  const weights = fitLogistic(
    examples,
    prior,
    names.map((name) => start[name] ?? 0),
  );
  return Object.fromEntries(names.map((name, at) => [name, Math.round(weights[at] * 100) / 100]));
}

/** It fits as many passes as `start` has. Its weights only save steps: the loss has one minimum. */
function fitIsA(sets: LabelledPairs[], omitted: string[], start: IsAWeights): IsAWeights {
  const earlier: SignalWeights[] = [];
  let tables = sets.map(({ evidence }) => evidence.alone);
  for (const from of start.earlier) {
    const weights = fitTables(sets, tables, omitted, from);
    earlier.push(weights);
    tables = tables.map((alone, at) => finalTable({ ...sets[at].evidence, alone }, { earlier: [weights] }));
  }
  // Reviewers are shown the final weights, so none may count against a pair for what the first estimate counts for it.
  for (let dropped = omitted; ; ) {
    const final = fitTables(sets, tables, dropped, start.final);
    const reversed = Object.keys(final).filter((name) => earlier[0][name] * final[name] < 0);
    if (reversed.length === 0) return { earlier, final };
    dropped = [...dropped, ...reversed];
  }
}

export const scoreOf = (set: LabelledPairs, weights: IsAWeights): number =>
  set.score(finalTable(set.evidence, weights), weights.final);

/** Each set's score under weights that were fitted without its group. */
function leftOutScores(sets: LabelledPairs[], omitted: string[], start: IsAWeights): number[] {
  const groups = [...new Set(sets.map(({ group }) => group))];
  const fits = groups.map((out) =>
    fitIsA(
      sets.filter(({ group }) => group !== out),
      omitted,
      start,
    ),
  );
  return sets.map((set) => scoreOf(set, fits[groups.indexOf(set.group)]));
}

/** Fits one model, and prints its scores. With `write`, it replaces that model's weights. */
export function reportFit(model: keyof typeof WEIGHTS, sets: LabelledPairs[], { ablate, write }: FitOptions): void {
  const weights = fitIsA(sets, [], WEIGHTS[model]);
  const canLeaveOut = new Set(sets.map(({ group }) => group)).size > 1;
  const leftOut = canLeaveOut ? leftOutScores(sets, [], weights) : [];
  const rounded = (score?: number) => score && Number(score.toFixed(3));
  console.log(`\n${model}`);
  console.table(
    Object.fromEntries(
      sets.map((set, at) => [
        set.name,
        {
          "left out": rounded(leftOut[at]),
          fitted: rounded(scoreOf(set, weights)),
          shipped: rounded(scoreOf(set, WEIGHTS[model])),
        },
      ]),
    ),
  );
  if (ablate && canLeaveOut) {
    const total = sets.reduce((sum, { weight }) => sum + weight, 0);
    console.log("What the mean left-out score loses without each signal:");
    for (const name of Object.keys({ ...weights.earlier[0], ...weights.final }).filter(
      (each) => !each.endsWith("intercept") && !(each in BY_JUDGEMENT),
    )) {
      const loss = leftOutScores(sets, [name], weights).reduce(
        (sum, score, at) => sum + (leftOut[at] - score) * sets[at].weight,
        0,
      );
      console.log(`${(loss / total).toFixed(4).padStart(8)}  ${name}`);
    }
  }
  if (write) writeWeights(Object.assign(WEIGHTS, { [model]: weights }));
}

function writeWeights(models: Record<string, IsAWeights>): void {
  const tables = Object.entries(models).map(([model, { earlier, final }]) => {
    const passes = [...earlier, final];
    const names = Object.keys(Object.assign({}, ...passes)).filter((name) => passes.some((pass) => pass[name]));
    const rows = names.map((name) => `"${name}": [${passes.map((pass) => pass[name] ?? 0)}],`);
    return `${model}: inPasses({\n${rows.join("\n")}\n}),`;
  });
  const head = `// Written by \`npm run fit\`, as docs/weights.md describes.
import { inPasses } from "./pair-table.js";

/** Log-odds for one unit of each signal, in each pass. */`;
  writeSource("pipeline/learner/weights.ts", `${head}\nexport const WEIGHTS = {\n${tables.join("\n")}\n};\n`);
}
