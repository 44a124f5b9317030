import type { VNode } from "preact";
import type { QueueItem } from "../../actions/queue.js";
import { Probability } from "../parts/controls.js";
import { indexAfterKey, useWindow } from "../parts/use-window.js";
import type { Queue } from "./use-queue.js";
import { relationOf } from "./verdicts.js";

const ROW_HEIGHT = 30;

export function QueueList({ items, current, select }: Queue): VNode {
  const selected = items.indexOf(current as QueueItem);
  const { scroller, first, end } = useWindow(ROW_HEIGHT, { index: selected, key: `${selected}` });
  const onKeyDown = (event: KeyboardEvent) => {
    const next = indexAfterKey(event.key, selected, items.length);
    if (next === undefined) return;
    event.preventDefault();
    select(items[next]);
  };
  return (
    <div
      ref={scroller}
      class="scroll queue"
      role="listbox"
      tabIndex={0}
      aria-label="Queue"
      aria-activedescendant={selected >= first && selected < end ? `queue-row-${selected}` : undefined}
      onKeyDown={onKeyDown}
    >
      <div style={{ height: `${items.length * ROW_HEIGHT}px`, paddingTop: `${first * ROW_HEIGHT}px` }}>
        {items.slice(first, end).map((item, offset) => (
          // biome-ignore lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the list has the focus and the keys
          <div
            key={item.id}
            id={`queue-row-${first + offset}`}
            class="line"
            style={{ height: `${ROW_HEIGHT}px`, lineHeight: `${ROW_HEIGHT}px` }}
            role="option"
            aria-posinset={first + offset + 1}
            aria-setsize={items.length}
            aria-selected={item === current}
            onClick={() => select(item)}
          >
            <span class="clipped">{item.subject.label}</span>
            <span class="aside">{relationOf(item)}</span>
            <span class="clipped object">{item.object?.label}</span>
            <span class="end">
              <Probability value={item.score} />
            </span>
          </div>
        ))}
      </div>
    </div>
  );
}
