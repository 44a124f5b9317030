import type { VNode } from "preact";
import type { Proposal } from "../../actions/proposals.js";
import { Probability } from "../parts/controls.js";
import { LongList } from "../parts/long-list.js";
import type { Queue } from "./use-queue.js";
import { relationOf } from "./verdicts.js";

function RowText({ item }: { item: Proposal }): VNode {
  return (
    <>
      <span class="clipped">{item.child}</span>
      <span class="count">{relationOf(item)}</span>
      <span class="clipped object">{item.parent}</span>
      <span class="row end">
        <Probability value={item.probability} />
      </span>
    </>
  );
}

export function QueueList({ items, current, select }: Queue): VNode {
  const selected = items.indexOf(current as Proposal);
  return (
    <LongList
      role="listbox"
      label="Queue"
      rowHeight={30}
      length={items.length}
      selected={selected}
      sighted={`${selected}`}
      onSelect={(index) => select(items[index])}
      keyOf={(index) => items[index].id}
      row={(index) => ({
        role: "option",
        "aria-posinset": index + 1,
        "aria-setsize": items.length,
        children: <RowText item={items[index]} />,
      })}
    />
  );
}
