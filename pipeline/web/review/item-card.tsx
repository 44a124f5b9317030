import type { VNode } from "preact";
import type { QueueItem } from "../../actions/queue.js";
import type { IsAKind, Ruling } from "../../decisions/decision.js";
import { Button } from "../parts/button.js";
import { ConceptPicker } from "../parts/concept-picker.js";
import { Probability } from "../parts/controls.js";
import { ask } from "../parts/dialog.js";
import { KindField } from "../parts/fields.js";
import { outsideLink } from "../parts/links.js";
import { linkTo, linkWith } from "../shell/route.js";
import { useShortcuts } from "../shell/shortcuts.js";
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
      {ruling.type === "link" ? outsideLink(ruling.target, object?.label) : object && concept(object)}
    </h1>
  );
}

/** The item under review: what is asked, the answers with their keys, and the evidence. */
export function ItemCard({ item, settle }: { item: QueueItem; settle(rulings: Ruling[]): Promise<void> }): VNode {
  const { ruling, subject } = item;
  const answers = answersTo(item).map((one) => ({ ...one, give: () => settle(one.rulings) }));
  const askForParent = (pair: Extract<Ruling, { type: "is-a" }>) =>
    ask({
      title: `Place “${subject.label}”`,
      action: "Place",
      body: [<ConceptPicker label="Parent" name="parent" required canCreate />, <KindField />],
      submit: ({ parent, kind }) =>
        settle([
          { ...pair, verdict: "reject" },
          { type: "is-a", verdict: "accept", child: pair.child, parent, kind: kind as IsAKind },
        ]),
    });
  useShortcuts(ruling.type === "same" ? { m: answers[0].give } : undefined);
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
          <Button key={key} class={key === "a" ? "primary" : ""} title={meaning} shortcut={key} run={give}>
            {label}
          </Button>
        ))}
        {ruling.type === "is-a" && (
          <Button title="Reject this pair, and say where it belongs" shortcut="p" run={() => askForParent(ruling)}>
            Other parent…
          </Button>
        )}
      </div>
      <Evidence {...item} />
    </div>
  );
}
