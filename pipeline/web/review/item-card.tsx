import type { VNode } from "preact";
import type { Proposal } from "../../actions/proposals.js";
import { Button } from "../parts/button.js";
import { ConceptPicker } from "../parts/concept-picker.js";
import { Probability } from "../parts/controls.js";
import { ask } from "../parts/dialog.js";
import { counted, decimal } from "../parts/format.js";
import { Part } from "../parts/layout.js";
import { outsideLink } from "../parts/links.js";
import { decide, record } from "../shell/decisions.js";
import { linkTo, linkWith } from "../shell/route.js";
import { useShortcuts } from "../shell/shortcuts.js";
import type { ConceptTree } from "./concept-tree.js";
import { Evidence } from "./evidence.js";
import type { Queue } from "./use-queue.js";
import { answersTo, relationOf } from "./verdicts.js";

interface CardProps {
  item: Proposal;
  queue: Queue;
  tree: ConceptTree;
}

const conceptLink = (label: string, iri?: string) => (iri ? <a href={linkWith({ concept: iri })}>{label}</a> : label);

function Question({ item }: { item: Proposal }): VNode {
  const { type, child, childIri, parent, parentIri } = item;
  return (
    <h1 aria-live="polite" aria-atomic="true">
      {type === "tag" ? <a href={linkTo("catalogue", { api: childIri })}>{child}</a> : conceptLink(child, childIri)}{" "}
      <span class="relation">{relationOf(item)}</span>{" "}
      {type === "link" ? outsideLink(parentIri, parent) : conceptLink(parent, parentIri)}
    </h1>
  );
}

/** The next best parents, and any other. */
function OtherParents({ item, place }: { item: Proposal; place(parent: string): Promise<unknown> }): VNode {
  const askForParent = () =>
    ask({
      title: `Place “${item.child}”`,
      action: "Place",
      body: <ConceptPicker label="Parent" name="parent" required canCreate />,
      submit: ({ parent }) => place(parent),
    });
  return (
    <div class="row other-parents">
      {item.alternatives.map(({ parent, parentIri, probability }, at) => (
        <Button key={parentIri} shortcut={`${at + 1}`} run={() => place(parentIri)}>
          {parent} {probability !== undefined && <span class="count">{decimal(probability)}</span>}
        </Button>
      ))}
      <Button shortcut="p" run={askForParent}>
        Other parent…
      </Button>
    </div>
  );
}

/** After a rejection: where does it belong instead? */
export function UnplacedCard({ item, queue }: CardProps): VNode {
  const place = (parent: string) => {
    const { ruling } = item.alternatives.find(({ parentIri }) => parentIri === parent) ?? {};
    return queue.settle(
      item,
      decide(
        ruling ?? { type: "is-a", verdict: "accept", child: item.childIri ?? item.child, parent, kind: item.kind },
      ),
    );
  };
  const skip = () => queue.select(queue.current);
  useShortcuts({ Escape: skip });
  return (
    <div class="scroll card stack loose">
      <header class="stack">
        <p class="quiet">Not under {item.parent}</p>
        <h1 aria-live="polite">Where does {conceptLink(item.child, item.childIri)} belong?</h1>
      </header>
      <OtherParents item={item} place={place} />
      <p>
        <Button shortcut="s" run={skip}>
          Skip
        </Button>
      </p>
    </div>
  );
}

/** The item under review: what is asked, the answers with their keys, and the evidence. */
export function ItemCard({ item, queue, tree }: CardProps): VNode {
  const { ruling, probability, remark, apis, concepts } = item;
  const answers = answersTo(item).map((one) => ({
    ...one,
    give: () => queue.settle(item, decide(...one.rulings), one.key === "r"),
  }));
  useShortcuts(ruling.type === "same" ? { m: answers[0].give } : undefined);
  const stakes = [apis > 1 && counted(apis, "API"), concepts > 2 && counted(concepts, "concept")].filter(Boolean);
  return (
    <div class="scroll card stack loose">
      <header class="stack">
        <p class="row quiet">
          <Probability value={probability} /> {remark}
          {stakes.length > 0 && ` · bears on ${stakes.join(" and ")}`}
        </p>
        <Question item={item} />
        {item.type === "is-a" && tree.hierarchy.ancestors(item.parentIri ?? "").has(item.childIri ?? "") && (
          <p class="banner">{`${item.parent} is under ${item.child} now, so accepting this turns that branch over.`}</p>
        )}
      </header>
      <div class="row answers">
        {answers.map(({ key, label, meaning, give }) => (
          <Button key={key} class={key === "a" ? "primary" : ""} title={meaning} shortcut={key} run={give}>
            {label}
          </Button>
        ))}
      </div>
      {["is-a", "same", "concept"].includes(ruling.type) && (
        <Part title="Or it belongs under">
          <OtherParents item={item} place={(parent) => queue.settle(item, record("place", { ruling, parent }))} />
        </Part>
      )}
      <Evidence {...item} />
    </div>
  );
}
