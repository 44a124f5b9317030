import { dot, type PlotOptions, rect, text } from "@observablehq/plot";
import type { VNode } from "preact";
import { groupBy } from "../../collections.js";
import type { Comparison, TagComparison } from "../../topics/comparison.js";
import { decimal, whole } from "../parts/format.js";
import { Figure } from "../parts/layout.js";
import { Chart, shortened } from "./chart.js";

/** More cells than these make a page slow and cannot be read. */
const MOST_ROWS = 300;
const MOST_COLUMNS = 60;

const ROW_HEIGHT = 15;
const MAP_GAP = 0.6;
const MARGIN = { left: 160, right: 60, top: 104 };

interface MapRow extends TagComparison {
  y: number;
}

/** A map for each topic, one under the other, as far as the limits go. */
function layOut({ topics, tags }: Comparison, only?: string): { rows: MapRow[]; columns: number[] } {
  const ownSimilarity = ({ topic, similarities }: TagComparison) => similarities[topics.indexOf(topic)];
  const byTopic = groupBy(
    tags.toSorted((a, b) => ownSimilarity(b) - ownSimilarity(a)),
    ({ topic }) => topic,
  );
  const sizeOf = (column: number) => byTopic.get(topics[column])?.length ?? 0;
  const largestFirst = [...topics.keys()].sort((a, b) => sizeOf(b) - sizeOf(a));
  const mapped = only === undefined ? largestFirst.slice(0, MOST_COLUMNS).map((column) => topics[column]) : [only];
  const rows = mapped
    .flatMap((topic, map) => (byTopic.get(topic) ?? []).map((tag) => ({ ...tag, map })))
    .slice(0, MOST_ROWS)
    .map(({ map, ...tag }, index) => ({ ...tag, y: index + map * MAP_GAP }));
  const isMapped = new Set(rows.map(({ topic }) => topic));
  const worth = topics.map((topic, column) =>
    isMapped.has(topic) ? 2 : Math.max(...rows.map((row) => row.similarities[column])),
  );
  const drawn = new Set(largestFirst.toSorted((a, b) => worth[b] - worth[a]).slice(0, MOST_COLUMNS));
  return { rows, columns: largestFirst.filter((column) => drawn.has(column)) };
}

type MapLayout = ReturnType<typeof layOut>;

/** What the names and the cells share, so that their columns line up. */
function columnScale({ columns }: MapLayout, width: number): PlotOptions {
  const cellWidth = Math.max(14, Math.min(44, (width - MARGIN.left - MARGIN.right) / columns.length));
  return {
    width: MARGIN.left + MARGIN.right + cellWidth * columns.length,
    marginLeft: MARGIN.left,
    marginRight: MARGIN.right,
    marginTop: 0,
    marginBottom: 0,
    x: { domain: [-0.5, columns.length - 0.5], axis: null },
  };
}

function namesPlot({ topics }: Comparison, layout: MapLayout, width: number): PlotOptions {
  const names = text(layout.columns, {
    x: (_: number, x: number) => x,
    frameAnchor: "bottom",
    textAnchor: "start",
    lineAnchor: "middle",
    rotate: -55,
    dy: -6,
    text: (column: number) => shortened(topics[column], 20),
  });
  return { ...columnScale(layout, width), height: MARGIN.top, marks: [names] };
}

function cellsPlot({ topics }: Comparison, layout: MapLayout, width: number): PlotOptions {
  const { rows, columns } = layout;
  const cells = rows.flatMap((row) =>
    columns.map((column, x) => ({
      x,
      y: row.y,
      tag: row.tag,
      topic: topics[column],
      similarity: row.similarities[column],
      isOwn: topics[column] === row.topic,
    })),
  );
  type MapCell = (typeof cells)[number];
  const bottom = (rows.at(-1)?.y ?? 0) + 0.5;
  return {
    ...columnScale(layout, width),
    height: (bottom + 0.5) * ROW_HEIGHT,
    y: { domain: [bottom, -0.5], axis: null },
    opacity: { type: "identity" },
    marks: [
      rect(cells, {
        x1: ({ x }: MapCell) => x - 0.5,
        x2: ({ x }: MapCell) => x + 0.5,
        y1: ({ y }: MapCell) => y - 0.5,
        y2: ({ y }: MapCell) => y + 0.5,
        inset: 0.5,
        fill: "var(--red)",
        // Even an empty cell has a tint, so that the eye can follow a row.
        fillOpacity: ({ similarity }: MapCell) => 0.06 + 0.94 * similarity,
        title: ({ tag, topic, similarity }: MapCell) => `${tag} and ${topic}: ${decimal(similarity)}`,
      }),
      dot(
        cells.filter(({ isOwn }) => isOwn),
        { x: "x", y: "y", symbol: "triangle", r: 2.6, fill: "currentColor", pointerEvents: "none" },
      ),
      text(rows, { y: "y", frameAnchor: "left", textAnchor: "end", dx: -6, text: ({ tag }: MapRow) => shortened(tag) }),
    ],
  };
}

/** Fig. 4 of the OEL-LDA paper. With `only`, the map of that one topic. */
export function SimilarityFigure({ comparison, only }: { comparison: Comparison; only?: string }): VNode {
  const { matched, tags } = comparison;
  const layout = layOut(comparison, only);
  const total = tags.filter(({ topic }) => topic === (only ?? topic)).length;
  const caption = [
    "A row is a tag’s own topic, a column is a merged topic, and each block of rows was merged into one.",
    `Of ${whole(tags.length)} tags, ${whole(matched)} are most like the topic that they were merged into.`,
    layout.rows.length < total && `The first ${layout.rows.length} of ${whole(total)} rows are drawn.`,
    layout.columns.length < comparison.topics.length && `Only the ${MOST_COLUMNS} nearest columns are drawn.`,
  ];
  return (
    <Figure title="Does each tag resemble its topic?" caption={caption.filter(Boolean).join(" ")}>
      <p class="row count legend">
        <span class="ramp">Cosine similarity, from 0 to 1</span>
        <span>▲ The topic that the tag is in</span>
      </p>
      <div class="heat-map">
        <Chart
          label="The topics of the heat maps’ columns"
          inputs={[comparison, only]}
          options={(width) => namesPlot(comparison, layout, width)}
        />
        <Chart
          label="Heat maps of the similarity between tags and topics"
          inputs={[comparison, only]}
          options={(width) => cellsPlot(comparison, layout, width)}
        />
      </div>
    </Figure>
  );
}
