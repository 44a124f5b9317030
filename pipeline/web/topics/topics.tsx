import type { VNode } from "preact";
import type { TopicEntry } from "../../actions/topics.js";
import { distinctWords } from "../../topics/distinct-words.js";
import { Tabs } from "../parts/controls.js";
import { whole } from "../parts/format.js";
import { IndexList } from "../parts/index-list.js";
import { Panes } from "../parts/layout.js";
import { Await, Empty } from "../parts/states.js";
import { useCall } from "../shell/project.js";
import { linkTo, linkWith, useRoute } from "../shell/route.js";
import { ComparisonPage, DendrogramPage } from "./figures.js";
import { Granularity } from "./granularity.js";
import { TopicPage } from "./topic-page.js";
import "./topics.css";

const FIGURES = [
  { figure: "dendrogram", label: "Dendrogram", Page: DendrogramPage },
  { figure: "coherence", label: "Coherence", Page: ComparisonPage },
  { figure: "similarity", label: "Similarity", Page: ComparisonPage },
];

function Browser({ topics }: { topics: TopicEntry[] }): VNode {
  const name = useRoute().parameters.get("topic") ?? "";
  const topic =
    topics.find(({ concept }) => concept === name) ?? topics.find(({ tagIris }) => tagIris.includes(name)) ?? topics[0];
  const entries = topics.map(({ concept, label, apis, wordWeights }) => ({
    href: linkWith({ topic: concept }),
    label,
    aside: whole(apis),
    detail: distinctWords(wordWeights, 5).join(", "),
    isCurrent: concept === topic.concept,
  }));
  return (
    <Panes side={<IndexList label="Topics" entries={entries} />}>
      <div class="scroll">
        <TopicPage topic={topic} />
      </div>
    </Panes>
  );
}

export default function Topics(): VNode {
  const { parameters } = useRoute();
  const shown = FIGURES.find(({ figure }) => figure === parameters.get("figure"));
  const tabs = [undefined, ...FIGURES].map((one) => ({
    label: one?.label ?? "Topics",
    href: linkTo("topics", { figure: one?.figure }),
    isCurrent: one === shown,
  }));
  return (
    <Await loaded={useCall("topics", {})}>
      {(topics) =>
        topics.length === 0 ? (
          <Empty title="No topics yet">
            Topics are learned from APIs that have a description and tags. Retrain once the project has some.
          </Empty>
        ) : (
          <>
            <div class="toolbar topics-bar">
              <Tabs label="Figures" tabs={tabs} />
              <Granularity key={topics.length} topics={topics} />
            </div>
            {shown ? (
              <div class="scroll" key={shown.figure}>
                <div class="page with-option">
                  <shown.Page topics={topics} figure={shown.figure} />
                </div>
              </div>
            ) : (
              <Browser topics={topics} />
            )}
          </>
        )
      }
    </Await>
  );
}
