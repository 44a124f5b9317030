import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { QueueItem } from "../../actions/queue.js";
import type { Ruling } from "../../decisions/decision.js";
import { Probability } from "../parts/controls.js";
import { OutsideLink } from "../parts/outside-link.js";
import { notifyFailure } from "../shell/notices.js";
import { linkTo, linkWith } from "../shell/route.js";
import { useShortcuts } from "../shell/shortcuts.js";
import { PlaceDialog } from "./edit-dialogs.js";
import { Evidence } from "./evidence.js";
import { answersTo, relationOf } from "./verdicts.js";

function Question({ item }: { item: QueueItem }): VNode {
  const { subject, object, ruling } = item;
  const concept = ({ iri, label }: QueueItem["subject"]) =>
    iri ? <a href={linkWith({ concept: iri })}>{label}</a> : label;
  return (
    <h1 aria-live="polite" aria-atomic="true">
      {ruling.type === "tag" ? (
        <a href={linkTo("catalogue", { api: subject.iri })}>{subject.label}</a>
      ) : (
        concept(subject)
      )}{" "}
      <span class="relation">{relationOf(item)}</span>{" "}
      {ruling.type === "link" ? (
        <OutsideLink to={ruling.target}>{object?.label}</OutsideLink>
      ) : (
        object && concept(object)
      )}
    </h1>
  );
}

/** The item under review: what is asked, the answers with their keys, and the evidence. */
export function ItemCard({ item, settle }: { item: QueueItem; settle(rulings: Ruling[]): Promise<void> }): VNode {
  const [placing, setPlacing] = useState<{ item: QueueItem; settle: typeof settle }>();
  const answers = answersTo(item).map((one) => ({ ...one, give: () => settle(one.rulings).catch(notifyFailure) }));
  if (item.ruling.type === "is-a") {
    const give = async () => setPlacing({ item, settle });
    answers.push({
      key: "p",
      label: "Other parent…",
      meaning: "Reject this pair, and say where it belongs",
      rulings: [],
      give,
    });
  }
  const merge = item.ruling.type === "same" ? answers[0].give : undefined;
  useShortcuts({ m: merge, ...Object.fromEntries(answers.map(({ key, give }) => [key, give])) });
  const pair = placing?.item.ruling;
  return (
    <div class="scroll card stack loose">
      <header class="stack">
        <p class="row quiet">
          <Probability value={item.score} /> {item.remark}
        </p>
        <Question item={item} />
      </header>
      <div class="row answers">
        {answers.map(({ key, label, meaning, give }) => (
          <button
            key={key}
            type="button"
            class={key === "a" ? "primary" : ""}
            title={meaning}
            aria-keyshortcuts={key}
            onClick={give}
          >
            {label} <kbd>{key.toUpperCase()}</kbd>
          </button>
        ))}
      </div>
      <Evidence {...item} />
      {placing && pair?.type === "is-a" && (
        <PlaceDialog
          title={`Place “${placing.item.subject.label}”`}
          action="Place"
          isParentRequired
          onClose={() => setPlacing(undefined)}
          onPlace={(parent, kind) =>
            placing.settle([
              { ...pair, verdict: "reject" },
              { type: "is-a", verdict: "accept", child: pair.child, parent, kind },
            ])
          }
        />
      )}
    </div>
  );
}
