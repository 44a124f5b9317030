import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { QueueName } from "../../actions/queue.js";
import { IconButton } from "../parts/button.js";
import { Slider, Tabs } from "../parts/controls.js";
import { counted, decimal, whole } from "../parts/format.js";
import { Await, Empty, Loading } from "../parts/states.js";
import { useCell } from "../shell/cell.js";
import { undoOwn } from "../shell/decisions.js";
import { useCall } from "../shell/project.js";
import { adjust, linkWith, shareIn, useRoute } from "../shell/route.js";
import { useShortcuts } from "../shell/shortcuts.js";
import { useTree } from "../shell/tree.js";
import { ConceptCard } from "./concept-card.js";
import { History } from "./history.js";
import { ItemCard } from "./item-card.js";
import { marked, unmark } from "./marking.js";
import { QueueList } from "./queue-list.js";
import { SelectionCard } from "./selection-card.js";
import { Mark } from "./tree.js";
import "./review.css";
import { TreePane } from "./tree-pane.js";
import { type Queue, useQueue } from "./use-queue.js";

const TABS: Record<QueueName | "history", string> = {
  proposed: "Proposed",
  learned: "Learned",
  links: "Links",
  tags: "Tags",
  history: "History",
};

const DEFAULT_THRESHOLD = 0.3;
const QUEUE_LENGTH = 200;

function useNamedQueue(queue: QueueName, threshold: number, isWanted: boolean) {
  const loaded = useCall("queue", isWanted ? { queue, threshold, top: QUEUE_LENGTH } : undefined);
  return { loaded, ...useQueue(loaded, threshold) };
}

export default function Review(): VNode {
  const { parameters } = useRoute();
  const tab = (Object.keys(TABS).find((name) => name === parameters.get("queue")) ?? "proposed") as keyof typeof TABS;
  const threshold = shareIn(parameters, "tau", DEFAULT_THRESHOLD);
  const { tree, loaded: taxonomy } = useTree();
  // The tree comes first: the first ranking of a large project takes the server a while.
  const proposed = useNamedQueue("proposed", threshold, !taxonomy.isLoading || Boolean(taxonomy.value));
  const learned = useNamedQueue("learned", threshold, tab === "learned");
  const links = useNamedQueue("links", threshold, tab === "links");
  const tags = useNamedQueue("tags", threshold, tab === "tags");
  const queue = { proposed, learned, links, tags, history: proposed }[tab];
  const item = tab === "history" ? undefined : queue.current;

  const together = [...useCell(marked)].filter((iri) => tree.get(iri));
  const name = parameters.get("concept");
  const concept = tree.get(name ?? "") ?? tree.concepts.find(({ label }) => label === name);

  // A label can change, so the URL goes on with the IRI.
  useLayoutEffect(() => {
    if (concept && concept.iri !== name) adjust({ concept: concept.iri });
  }, [concept, name]);

  // With no concept there is no pair to propose, and suggested tags are the way to a first one.
  const isUntagged = Boolean(taxonomy.value) && tree.concepts.length === 0 && !parameters.has("queue");
  useLayoutEffect(() => {
    if (isUntagged) adjust({ queue: "tags" });
  }, [isUntagged]);

  const select: Queue["select"] = (next) => {
    unmark();
    queue.select(next);
    adjust({ concept: undefined });
  };
  const step = (by: number) => item && select(queue.items[queue.items.indexOf(item) + by] ?? item);
  useShortcuts({ j: () => step(1), k: () => step(-1), u: undoOwn });

  return (
    <div class="panes review">
      <section class="pane tree-pane" aria-label="Taxonomy">
        <Await loaded={taxonomy}>
          {() => (
            <TreePane
              tree={tree}
              proposals={proposed.items}
              concept={concept?.iri}
              item={item}
              onSelect={({ proposal, concept: known }) => {
                if (proposal) proposed.select(proposal);
                adjust(proposal ? { queue: undefined, concept: undefined } : { concept: known?.iri });
              }}
            />
          )}
        </Await>
        <p class="toolbar count keys">
          <span>{Boolean(taxonomy.value) && counted(tree.concepts.length, "concept")}</span>
          <span class="loss">proposed</span>
          <span>
            <Mark kind="learned" /> is-a
          </span>
          <span>
            <Mark kind="grouped" /> <i>grouped</i>
          </span>
        </p>
      </section>
      <section class="pane queue-pane" aria-label="To review">
        <div class="toolbar">
          <Tabs
            label="Queues"
            tabs={Object.entries(TABS).map(([other, label]) => ({
              label,
              href: linkWith({ queue: other, concept: undefined }),
              isCurrent: other === tab,
            }))}
          />
          <IconButton name="undo" label="Undo this window’s last decision" run={undoOwn} />
        </div>
        {tab === "history" ? (
          <History />
        ) : (
          <>
            <div class="toolbar threshold">
              <Slider
                label="Threshold τ: the least probability shown"
                before={`τ ${decimal(threshold)}`}
                after={
                  queue.loaded.value &&
                  `${queue.loaded.value.length < QUEUE_LENGTH ? whole(queue.items.length) : `${QUEUE_LENGTH}+`} to review`
                }
                value={threshold}
                onInput={(tau) => adjust({ tau })}
              />
            </div>
            <Await loaded={queue.loaded}>
              {() =>
                item ? (
                  <QueueList key={tab} {...queue} select={select} />
                ) : (
                  <Empty title="Nothing to review">
                    Lower τ to see less likely ones, or retrain after some decisions.
                  </Empty>
                )
              }
            </Await>
          </>
        )}
        <p class="toolbar count keys">
          <kbd>J</kbd> <kbd>K</kbd> next, previous <kbd>U</kbd> undo <kbd>/</kbd> find
        </p>
      </section>
      <section class="pane card-pane" aria-label={concept ? "Concept" : "Under review"}>
        {together.length > 0 ? (
          <SelectionCard tree={tree} iris={together} />
        ) : concept ? (
          <ConceptCard concept={concept} tree={tree} />
        ) : name && taxonomy.isLoading ? (
          <Loading />
        ) : item ? (
          <ItemCard item={item} settle={queue.settle} />
        ) : (
          !queue.loaded.isLoading && <p class="state">Select a concept to rename, move or merge it.</p>
        )}
      </section>
    </div>
  );
}
