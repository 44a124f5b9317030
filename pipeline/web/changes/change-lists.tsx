import type { VNode } from "preact";
import { type ChangeSection, phraseOf, sectionsOf, summaryOf } from "../../actions/changes/wording.js";
import type { Changes } from "../../actions/changes.js";
import { whole } from "../parts/format.js";
import { linkTo } from "../shell/route.js";

const SIGNS = { added: ["+", "gain"], changed: ["~", "quiet"], removed: ["−", "loss"] };

function placeOf({ kind, way }: ChangeSection, id: string): string | undefined {
  if (way === "removed" || kind === "tags") return undefined;
  if (kind === "apis") return linkTo("catalogue", { api: id });
  if (kind === "topics") return linkTo("topics", { topic: id });
  if (kind === "orphanedDecisions") return linkTo("review", { queue: "history", only: "orphaned" });
  return linkTo("review", { concept: id.split(" ")[0] });
}

/** A list is open if it has no more than `mostOpen` lines. */
export function ChangeLists({ changes, mostOpen }: { changes: Changes; mostOpen: number }): VNode {
  return (
    <div class="stack changes">
      {summaryOf(changes).map((line) => (
        <p key={line}>{line}</p>
      ))}
      {sectionsOf(changes).map((section) => {
        const { title, way, items, more } = section;
        const [sign, tone] = SIGNS[way];
        return (
          <details key={title} open={items.length + more <= mostOpen}>
            <summary>{title}</summary>
            <ul class="plain">
              {items.map((item) => {
                const href = placeOf(section, item.id);
                return (
                  <li key={item.id}>
                    <span class={tone}>{sign}</span> {href ? <a href={href}>{phraseOf(item)}</a> : phraseOf(item)}
                  </li>
                );
              })}
              {more > 0 && <li class="quiet">and {whole(more)} more</li>}
            </ul>
          </details>
        );
      })}
    </div>
  );
}
