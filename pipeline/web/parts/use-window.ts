import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** Rows drawn beyond each edge. The window also moves in steps of half as many, so most frames draw nothing. */
const MARGIN_ROWS = 16;

interface RowWindow {
  scroller: RefObject<HTMLDivElement | null>;
  first: number;
  end: number;
}

/** The rows of a long list that are worth drawing, all of one height. `shown` is brought into sight when its key changes. */
export function useWindow(rowHeight: number, shown: { index: number; key?: string }): RowWindow {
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
    if (shown.index < 0) return;
    const top = shown.index * rowHeight;
    const overshoot = Math.max(element.scrollTop - top, top + rowHeight - element.scrollTop - element.clientHeight);
    if (overshoot > 2 * rowHeight) element.scrollTop = top - element.clientHeight / 2;
    else if (overshoot > 0) element.scrollTop += top < element.scrollTop ? -overshoot : overshoot;
  }, [shown.key, shown.index < 0, rowHeight]);
  return { scroller, first, end: first + size };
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
