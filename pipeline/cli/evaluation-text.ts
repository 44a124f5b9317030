import { MODEL_TITLES } from "../graphs/topics.js";
import type { ComparedModel, Comparison } from "../topics/comparison.js";
import { count, number, table } from "./output.js";

const MISMATCHES_SHOWN = 10;

const FEW_APIS = 10;
const SPARSE_CAVEAT = `Most tags are on under ${FEW_APIS} APIs, whose words SL-LDA simply repeats: judge OEL-LDA by the controls.`;

const signed = (value: number, digits: number): string => `${value < 0 ? "" : "+"}${value.toFixed(digits)}`;

/** With `everyTag` it lists each tag's point of Fig. 3; otherwise only the tags that fit their topic worst. */
export function describeComparison(comparison: Comparison | undefined, everyTag: boolean): string[] {
  if (!comparison) return ["No topics to evaluate: they need described, tagged APIs."];
  const { models, topics, tags, matched } = comparison;
  const scores = Object.entries(models).map(([name, score]) => [
    MODEL_TITLES[name as ComparedModel],
    score.topics,
    score.umass.toFixed(1),
    name === "sl" ? "" : `${signed(score.umassGain, 1)}%`,
    score.npmi.toFixed(3),
    name === "sl" ? "" : signed(score.npmiGain, 3),
    score.diversity.toFixed(2),
  ]);
  const column = new Map(topics.map((topic, index) => [topic, index]));
  const fits = tags.map((row) => {
    const [own, best] = [row.topic, row.bestMatch].map((topic) => row.similarities[column.get(topic) as number]);
    return { ...row, own, best };
  });
  const worst = fits.filter(({ own, best }) => own < best).sort((a, b) => b.best - b.own - (a.best - a.own));
  const rows = (everyTag ? fits : worst.slice(0, MISMATCHES_SHOWN)).map((row) => [
    ...[row.tag, row.topic, row.own.toFixed(2), row.bestMatch, row.best.toFixed(2)],
    ...(everyTag
      ? [row.sl.umass.toFixed(1), row.oel.umass.toFixed(1), row.sl.npmi.toFixed(3), row.oel.npmi.toFixed(3)]
      : []),
  ]);
  const header = ["Tag", "Its topic", "Cosine", "Most similar", "Cosine"];
  if (everyTag) header.push("SL UMass", "OEL UMass", "SL NPMI", "OEL NPMI");
  const isSparse = tags.filter(({ documents }) => documents < FEW_APIS).length > tags.length / 2;

  return [
    `Coherence of the top 20 words, averaged over ${count(tags.length, "tag")}. Higher is better.`,
    ...table(["Model", "Topics", "UMass", "Gain", "NPMI", "Gain", "Diversity"], scores),
    "The OEL-LDA paper reports a UMass gain of 7.0%. Merging alone raises UMass, so look at NPMI and the controls too.",
    ...(isSparse ? [SPARSE_CAVEAT] : []),
    "",
    `Tags most similar to the topic that they were merged into: ${number(matched)} of ${number(tags.length)}.`,
    ...(rows.length ? table(header, rows) : []),
  ];
}
