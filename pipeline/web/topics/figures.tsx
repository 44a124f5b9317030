import type { VNode } from "preact";
import type { TopicEntry } from "../../actions/topics.js";
import "../charts/charts.css";
import { CoherenceFigure } from "../charts/coherence.js";
import { DendrogramFigure } from "../charts/dendrogram.js";
import { SimilarityFigure } from "../charts/similarity.js";
import { ChoiceField } from "../parts/fields.js";
import { Await, Empty } from "../parts/states.js";
import { useCall } from "../shell/project.js";
import { adjust, useRoute } from "../shell/route.js";

const DENDROGRAM_SIZES = ["50", "100", "200", "500"];

export function DendrogramPage({ topics }: { topics: TopicEntry[] }): VNode {
  const { parameters } = useRoute();
  const top = DENDROGRAM_SIZES.find((size) => size === parameters.get("tags")) ?? DENDROGRAM_SIZES[0];
  return (
    <Await loaded={useCall("dendrogram", { top: Number(top) })}>
      {(dendrogram) => (
        <>
          <ChoiceField
            label="Tags"
            initial={top}
            choices={DENDROGRAM_SIZES.map((size) => [size, `Up to ${size}`])}
            onChange={(tags) => adjust({ tags })}
          />
          <DendrogramFigure dendrogram={dendrogram} topics={topics} />
        </>
      )}
    </Await>
  );
}

export function ComparisonPage({ figure }: { figure: string }): VNode {
  const wanted = useRoute().parameters.get("map");
  return (
    <Await loaded={useCall("comparison", {})}>
      {(comparison) => {
        if (!comparison)
          return <Empty title="Nothing to compare">No described API has a frequent tag now. Retrain.</Empty>;
        if (figure === "coherence") return <CoherenceFigure comparison={comparison} />;
        const only = comparison.topics.find((topic) => topic === wanted);
        const choices = ["", ...comparison.topics].map((topic): [string, string] => [topic, topic || "All"]);
        return (
          <>
            <ChoiceField label="Topic" initial={only} choices={choices} onChange={(map) => adjust({ map })} />
            <SimilarityFigure comparison={comparison} only={only} />
          </>
        );
      }}
    </Await>
  );
}
