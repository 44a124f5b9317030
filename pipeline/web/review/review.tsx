import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { IconButton } from "../parts/button.js";
import { Tabs } from "../parts/controls.js";
import { counted } from "../parts/format.js";
import { Await, Loading } from "../parts/states.js";
import { Cell, useCell } from "../shell/cell.js";
import { undoOwn } from "../shell/decisions.js";
import { useCall } from "../shell/project.js";
import { adjust, linkWith, shareIn, useRoute } from "../shell/route.js";
import { useShortcuts } from "../shell/shortcuts.js";
import { useTree } from "../shell/tree.js";
import { ConceptCard } from "./concept-card.js";
import { History } from "./history.js";
import { ItemCard, UnplacedCard } from "./item-card.js";
import { marked, unmark } from "./marking.js";
import { QueuePane, TYPES } from "./queue-pane.js";
import { SelectionCard } from "./selection-card.js";
import { Mark } from "./tree.js";
import "./review.css";
import { TreePane } from "./tree-pane.js";
import { type Queue, useQueue } from "./use-queue.js";

const DEFAULT_THRESHOLD = 0.3;
const QUEUE_LENGTH = 40;
/** The first few items are asked for alone, since suggested tags come further down and their model may need training. */
const queueLength = new Cell(10);

export default function Review(): VNode {
  const { parameters } = useRoute();
  const isHistory = parameters.get("queue") === "history";
  const type = TYPES.find(([name]) => name === parameters.get("queue"))?.[0];
  const threshold = shareIn(parameters, "tau", DEFAULT_THRESHOLD);
  const { tree, loaded: taxonomy } = useTree();
  const top = useCell(queueLength);
  const ranked = useCall("review", isHistory ? undefined : { type: type && [type], threshold, top });
  useLayoutEffect(() => ranked.value && queueLength.set(QUEUE_LENGTH), [ranked.value]);
  // An item's card and keys need the tree.
  const loaded = taxonomy.isLoading && !taxonomy.value ? { isLoading: true, retry: ranked.retry } : ranked;
  const queue = useQueue(loaded, threshold);
  const item = isHistory ? undefined : (queue.unplaced ?? queue.current);

  const together = [...useCell(marked)].filter((iri) => tree.get(iri));
  const name = parameters.get("concept");
  const concept = tree.get(name ?? "") ?? tree.concepts.find(({ label }) => label === name);

  // A label can change, so the URL goes on with the IRI.
  useLayoutEffect(() => {
    if (concept && concept.iri !== name) adjust({ concept: concept.iri });
  }, [concept, name]);

  useLayoutEffect(() => unmark, []);

  const select: Queue["select"] = (next) => {
    unmark();
    queue.select(next);
    adjust({ concept: undefined });
  };
  const step = (by: number) =>
    item && select(queue.unplaced ? queue.current : (queue.items[queue.items.indexOf(item) + by] ?? item));
  useShortcuts({ j: () => step(1), k: () => step(-1), u: undoOwn });

  const tab = (label: string, name?: string) => ({
    label,
    href: linkWith({ queue: name, concept: undefined }),
    isCurrent: isHistory === Boolean(name),
  });
  const Card = queue.unplaced ? UnplacedCard : ItemCard;
  return (
    <div class="panes review">
      <section class="pane tree-pane" aria-label="Taxonomy">
        <Await loaded={taxonomy}>
          {() => (
            <TreePane
              tree={tree}
              proposals={queue.items}
              concept={concept?.iri}
              item={item}
              onSelect={({ proposal, concept: known }) => {
                unmark();
                if (proposal) select(proposal);
                else adjust({ concept: known?.iri });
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
          <Tabs label="Lists" tabs={[tab("Queue"), tab("History", "history")]} />
          <IconButton name="undo" label="Undo this window’s last decision" run={undoOwn} />
        </div>
        {isHistory ? (
          <History />
        ) : (
          <QueuePane loaded={loaded} queue={{ ...queue, select }} type={type} threshold={threshold} />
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
          <Card item={item} queue={queue} tree={tree} />
        ) : (
          (isHistory || !loaded.isLoading) && <p class="state">Select a concept to rename, move or merge it.</p>
        )}
      </section>
    </div>
  );
}
