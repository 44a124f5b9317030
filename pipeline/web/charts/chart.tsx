import type { PlotOptions } from "@observablehq/plot";
import { plot } from "@observablehq/plot";
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

const PAGE_WIDTH = 920;

/** A label that fits a chart's margin. */
export const shortened = (label: string, length = 26): string =>
  [...label].length > length ? `${[...label].slice(0, length - 1).join("")}…` : label;

interface ChartProps {
  label: string;
  options(width: number): PlotOptions;
  /** It is drawn again when one of these changes. */
  inputs: unknown[];
}

/** A plot as wide as its place. In a report, where nothing is laid out, that is a page's width. */
export function Chart({ label, options, inputs }: ChartProps): VNode {
  const frame = useRef<HTMLDivElement>(null);
  const [resized, setResized] = useState(0);
  useLayoutEffect(() => {
    const element = frame.current as HTMLDivElement;
    const width = element.clientWidth || PAGE_WIDTH;
    const chart = plot({ document: element.ownerDocument, ariaLabel: label, width, ...options(width) });
    chart.setAttribute("role", "img");
    element.replaceChildren(chart);
    if (typeof ResizeObserver === "undefined") return;
    const observer = new ResizeObserver(() => element.clientWidth !== width && setResized(resized + 1));
    observer.observe(element);
    return () => observer.disconnect();
  }, [resized, ...inputs]);
  return <div ref={frame} class="chart" />;
}
