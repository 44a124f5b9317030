import type { VNode } from "preact";
import type { Overview } from "../../actions/overview.js";
import { whole } from "./format.js";

export function Totals({ apis, untaggedApis, tags, concepts, edges, decisions }: Overview): VNode {
  const totals = {
    APIs: apis,
    Untagged: untaggedApis,
    "Tags as typed": tags,
    Concepts: concepts,
    Edges: edges,
    Decisions: decisions,
  };
  return (
    <dl class="row totals">
      {Object.entries(totals).map(([title, total]) => (
        <div key={title}>
          <dt>{title}</dt>
          <dd>{whole(total)}</dd>
        </div>
      ))}
    </dl>
  );
}
