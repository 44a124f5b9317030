import { axisY, dot, gridY, type PlotOptions, ruleX, ruleY } from "@observablehq/plot";
import type { VNode } from "preact";
import type { ComparedModel, Comparison, TagComparison } from "../../topics/comparison.js";
import { decimal, percent, signed, whole } from "../parts/format.js";
import { Figure, Table } from "../parts/layout.js";
import { Chart } from "./chart.js";

type Measure = "umass" | "npmi";

const MEASURES = { umass: { title: "UMass", digits: 0 }, npmi: { title: "NPMI", digits: 3 } };

const MODELS: Record<ComparedModel, { title: string; meaning: string; colour?: string }> = {
  sl: { title: "SL-LDA", meaning: "a topic for each tag", colour: "var(--quiet)" },
  oel: { title: "OEL-LDA", meaning: "tags merged along the taxonomy", colour: "var(--accent)" },
  shuffled: { title: "Shuffled control", meaning: "groups of the same sizes, drawn at random", colour: "var(--amber)" },
  single: { title: "One-topic control", meaning: "all tags merged" },
};

function coherencePlot({ tags, models }: Comparison, measure: Measure, width: number): PlotOptions {
  const { title, digits } = MEASURES[measure];
  const points = tags.toSorted((a, b) => a.sl[measure] - b.sl[measure]);
  const x = (_: TagComparison, index: number) => index;
  const scoreOf = (model: "sl" | "oel") => (point: TagComparison) => point[model][measure];
  const describe = ({ tag, topic, sl, oel }: TagComparison) =>
    `${tag}: ${decimal(sl[measure], digits)} alone, ${decimal(oel[measure], digits)} in ${topic}`;
  const radius = Math.max(1.5, Math.min(3.5, (0.4 * width) / points.length));
  return {
    height: 270,
    marginLeft: 44,
    marginRight: 4,
    marginTop: 28,
    marginBottom: 24,
    x: {
      ticks: [],
      inset: 8,
      label: "Tags, from the least coherent alone to the most",
      labelAnchor: "center",
      labelArrow: "none",
    },
    y: { nice: true },
    marks: [
      gridY({ ticks: 5 }),
      axisY({ ticks: 5, tickSize: 0, label: `${title} coherence`, fill: "var(--quiet)" }),
      ruleX(points, { x, y1: scoreOf("sl"), y2: scoreOf("oel"), stroke: "var(--line)" }),
      (["sl", "oel"] as const).map((model) =>
        dot(points, {
          x,
          y: scoreOf(model),
          r: radius,
          title: describe,
          strokeWidth: 1,
          [model === "sl" ? "stroke" : "fill"]: MODELS[model].colour,
        }),
      ),
      (["sl", "oel", "shuffled"] as const).map((model) =>
        ruleY([models[model][measure]], {
          stroke: MODELS[model].colour,
          strokeWidth: 1.5,
          strokeDasharray: model === "shuffled" ? "5 4" : undefined,
          title: () => `${MODELS[model].title}: mean ${decimal(models[model][measure], digits)}`,
        }),
      ),
    ],
  };
}

function Scores({ models }: Comparison): VNode {
  const rows = Object.entries(MODELS).map(([name, { title, meaning }]) => {
    const { topics, umass, umassGain, npmi, npmiGain, diversity } = models[name as ComparedModel];
    const [percentGain, plainGain] = name === "sl" ? [] : [`${signed(umassGain, 1)}%`, signed(npmiGain, 3)];
    return [
      title,
      meaning,
      whole(topics),
      decimal(umass, 0),
      percentGain,
      decimal(npmi, 3),
      plainGain,
      percent(diversity),
    ];
  });
  const titles = ["Model", "Has", "Topics", "UMass", "Gain", "NPMI", "Gain", "Distinct words"];
  return <Table titles={titles} firstFigure={2} rows={rows} />;
}

/** Fig. 3 of the OEL-LDA paper, with a control and a second measure. */
export function CoherenceFigure({ comparison }: { comparison: Comparison }): VNode {
  return (
    <Figure
      title="Does merging tags give better topics?"
      caption="Coherence is higher when a topic’s top words occur in the same descriptions. Merging alone can raise it, so what the taxonomy adds is the lead over the shuffled control. UMass is the paper’s measure."
    >
      <Scores {...comparison} />
      <p class="row count legend">
        <span class="ring">A tag’s own topic</span>
        <span class="spot">The topic that it was merged into</span>
        <span class="dashes">Mean of the shuffled control</span>
        <span>Solid lines are means.</span>
      </p>
      {(["umass", "npmi"] as const).map((measure) => (
        <Chart
          key={measure}
          label={`${MEASURES[measure].title} coherence of each tag's topic, alone and merged`}
          inputs={[comparison]}
          options={(width) => coherencePlot(comparison, measure, width)}
        />
      ))}
    </Figure>
  );
}
