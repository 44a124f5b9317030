import type { ComponentProps, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** Rows drawn beyond each edge. The window also moves in steps of half as many, so most frames draw nothing. */
const MARGIN_ROWS = 16;

interface LongListProps {
  role: "tree" | "listbox";
  label: string;
  rowHeight: number;
  length: number;
  /** The index of the selected row, or -1. It is brought into sight when `sighted` changes. */
  selected: number;
  sighted: string;
  /** An element stays with its row when the list shifts, so that a click which began on one row never ends on another. */
  keyOf(index: number): string;
  row(index: number): ComponentProps<"div">;
  onSelect(index: number, event: MouseEvent | KeyboardEvent): void;
  isMultiple?: boolean;
  /** Given the keys that do not move along the list. */
  onKey?(event: KeyboardEvent): void;
}

/** Only the rows in sight are in the page. So the list holds the focus, and names its selected row to a screen reader. */
export function LongList(props: LongListProps): VNode {
  const { role, label, rowHeight, length, selected, sighted, row, onSelect, onKey } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const [first, setFirst] = useState(0);
  const [size, setSize] = useState(0);
  useLayoutEffect(() => {
    const element = scroller.current as HTMLDivElement;
    const measure = () => {
      const top = Math.floor(element.scrollTop / rowHeight);
      setFirst(Math.max(0, top - (top % (MARGIN_ROWS / 2)) - MARGIN_ROWS));
      setSize(Math.ceil(element.clientHeight / rowHeight) + 3 * MARGIN_ROWS);
    };
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    element.addEventListener("scroll", measure, { passive: true });
    measure();
    return () => observer.disconnect();
  }, [rowHeight]);
  useLayoutEffect(() => {
    const element = scroller.current as HTMLDivElement;
    if (selected < 0) return;
    const top = selected * rowHeight;
    const overshoot = Math.max(element.scrollTop - top, top + rowHeight - element.scrollTop - element.clientHeight);
    if (overshoot > 2 * rowHeight) element.scrollTop = top - element.clientHeight / 2;
    else if (overshoot > 0) element.scrollTop += top < element.scrollTop ? -overshoot : overshoot;
  }, [sighted, selected < 0, rowHeight]);
  const onKeyDown = (event: KeyboardEvent) => {
    const next = indexAfterKey(event.key, selected, length);
    if (next === undefined) return onKey?.(event);
    event.preventDefault();
    onSelect(next, event);
  };
  const drawn = Array.from({ length: Math.min(size, length - first) }, (_, offset) => first + offset);
  const list = { role, "aria-label": label, "aria-multiselectable": props.isMultiple, tabIndex: 0, onKeyDown };
  return (
    <div
      ref={scroller}
      class={`scroll long ${role}`}
      {...{ ...list, "aria-activedescendant": drawn.includes(selected) ? `${role}-row-${selected}` : undefined }}
    >
      <div style={{ "--row": `${rowHeight}px`, "--rows": length, "--first": first }}>
        {drawn.map((index) => {
          const attributes = {
            "aria-selected": index === selected,
            onClick: (event: MouseEvent) => onSelect(index, event),
            ...row(index),
          };
          return <div key={props.keyOf(index)} id={`${role}-row-${index}`} class="line" {...attributes} />;
        })}
      </div>
    </div>
  );
}

/** Where a navigation key leads in a list, if it is one. */
export function indexAfterKey(key: string, index: number, length: number): number | undefined {
  const steps: Record<string, number> = {
    ArrowDown: 1,
    ArrowUp: -1,
    PageDown: 15,
    PageUp: -15,
    Home: -length,
    End: length,
  };
  return Object.hasOwn(steps, key) && length ? Math.max(0, Math.min(length - 1, index + steps[key])) : undefined;
}
