import { axisX, gridX, link, type PlotOptions, text } from "@observablehq/plot";
import type { VNode } from "preact";
import type { Dendrogram } from "../../actions/dendrogram.js";
import type { TopicEntry } from "../../actions/topics.js";
import { counted, decimal } from "../parts/format.js";
import { Figure } from "../parts/layout.js";
import { Chart, shortened } from "./chart.js";
import { type DendrogramLayout, layOutDendrogram } from "./dendrogram-layout.js";

type Branch = DendrogramLayout["branches"][number];

const TITLE = "Tags that go together";
const ROW_HEIGHT = 16;
const COLUMN_WIDTH = 150;

function dendrogramPlot({ labels, merges }: Dendrogram, topics: TopicEntry[], width: number): PlotOptions {
  const topicOfTag = new Map(topics.flatMap(({ label, tagIris }) => tagIris.map((tag) => [tag, label])));
  const topicOf = labels.map(({ iri }) => topicOfTag.get(iri));
  const { order, branches } = layOutDendrogram(topicOf, merges);
  const closest = Math.min(1, 1.15 * Math.max(0.01, ...merges.map(({ similarity }) => similarity)));
  const hasTopicColumn = width >= 600 && topics.length > 0;
  const leaves = { y: (_: number, row: number) => row, frameAnchor: "left" } as const;
  const topicColumn = { dx: -2 * COLUMN_WIDTH, fill: "var(--quiet)" };
  const ticks = [0, 0.01, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 1].filter(
    (tick) => tick <= closest && (width >= 600 || tick !== 0.01),
  );
  return {
    height: order.length * ROW_HEIGHT + 48,
    marginTop: 44,
    marginBottom: 4,
    marginLeft: hasTopicColumn ? 2 * COLUMN_WIDTH : COLUMN_WIDTH,
    x: { type: "sqrt", domain: [closest, 0] },
    y: { domain: [order.length - 0.5, -0.5], axis: null },
    marks: [
      gridX(ticks),
      axisX(ticks, {
        anchor: "top",
        tickSize: 0,
        tickFormat: String,
        label: "Similarity",
        labelArrow: "none",
        fill: "var(--quiet)",
      }),
      link(branches, {
        x1: ({ from }: Branch) => from.similarity ?? closest,
        y1: ({ from }: Branch) => from.row,
        x2: ({ to }: Branch) => to.similarity,
        y2: ({ to }: Branch) => to.row,
        curve: "step-after",
        stroke: ({ to }: Branch) => (to.topic ? "var(--accent)" : "var(--quiet)"),
        strokeWidth: ({ to }: Branch) => (to.topic ? 2 : 0.75),
        title: ({ to }: Branch) => `Similarity ${decimal(to.similarity ?? 0, 3)}`,
      }),
      text(order, {
        ...leaves,
        dx: -6,
        textAnchor: "end",
        text: (tag: number) => shortened(labels[tag].label, 24),
        title: (tag: number) => `${labels[tag].label}: ${counted(labels[tag].uses, "API")}`,
      }),
      hasTopicColumn
        ? [
            text(["TOPIC"], { ...topicColumn, frameAnchor: "top-left", dy: -16, fontWeight: 600 }),
            text(order, { ...leaves, ...topicColumn, text: (tag: number) => shortened(topicOf[tag] ?? "", 22) }),
          ]
        : null,
    ],
  };
}

/** Fig. 2 of the OEL-LDA paper. */
export function DendrogramFigure({ dendrogram, topics }: { dendrogram: Dendrogram; topics: TopicEntry[] }): VNode {
  if (dendrogram.merges.length === 0) {
    const why = dendrogram.labels.length < 2 ? "There are fewer than two tags" : "No API has two of the commonest tags";
    return <Figure title={TITLE} caption={`${why}, so none go together and there are no branches to draw.`} />;
  }
  return (
    <Figure
      title={TITLE}
      caption={`The ${dendrogram.labels.length} commonest tags, clustered by the APIs that they share: the further left two branches meet, the more often their tags occur together. A coloured branch lies within one topic.`}
    >
      <Chart
        label="Dendrogram of the tags"
        inputs={[dendrogram, topics]}
        options={(width) => dendrogramPlot(dendrogram, topics, width)}
      />
    </Figure>
  );
}
