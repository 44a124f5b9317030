import type { VNode } from "preact";
import type { QueueItem } from "../../actions/queue.js";
import { Probability } from "../parts/controls.js";
import { LongList } from "../parts/long-list.js";
import type { Queue } from "./use-queue.js";
import { relationOf } from "./verdicts.js";

function RowText({ item }: { item: QueueItem }): VNode {
  return (
    <>
      <span class="clipped">{item.subject.label}</span>
      <span class="count">{relationOf(item)}</span>
      <span class="clipped object">{item.object?.label}</span>
      <span class="row end">
        <Probability value={item.score} />
      </span>
    </>
  );
}

export function QueueList({ items, current, select }: Queue): VNode {
  const selected = items.indexOf(current as QueueItem);
  return (
    <LongList
      role="listbox"
      label="Queue"
      rowHeight={30}
      length={items.length}
      selected={selected}
      sighted={`${selected}`}
      onSelect={(index) => select(items[index])}
      row={(index) => ({
        role: "option",
        "aria-posinset": index + 1,
        "aria-setsize": items.length,
        children: <RowText item={items[index]} />,
      })}
    />
  );
}
