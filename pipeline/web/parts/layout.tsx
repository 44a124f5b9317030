import type { ComponentChildren, VNode } from "preact";
import { toChildArray } from "preact";

interface Titled {
  title: string;
  children?: ComponentChildren;
}

/** A titled section, which is left out when it has nothing in it. */
export function Part({ title, children }: Titled): VNode | null {
  if (toChildArray(children).length === 0) return null;
  return (
    <section class="stack">
      <h3>{title}</h3>
      {children}
    </section>
  );
}

/** A title, over short facts with dots between them. */
export function Heading({ title, facts, children }: Titled & { facts: ComponentChildren[] }): VNode {
  return (
    <header class="stack">
      <h1>{title}</h1>
      <p class="quiet">{facts.filter(Boolean).map((fact, index) => [index > 0 && " · ", fact])}</p>
      {children}
    </header>
  );
}

export function Figure({ title, caption, children }: Titled & { caption: string }): VNode {
  return (
    <figure class="stack">
      <h2>{title}</h2>
      <figcaption class="quiet prose">{caption}</figcaption>
      {children}
    </figure>
  );
}

/** A list to choose from, beside what was chosen. */
export function Panes({ side, children }: { side: ComponentChildren; children: ComponentChildren }): VNode {
  return (
    <div class="panes">
      <div class="pane">{side}</div>
      <div class="pane">{children}</div>
    </div>
  );
}

interface TableProps {
  titles: string[];
  /** The columns from this one on hold figures. */
  firstFigure?: number;
  /** A row's first cell is its heading. */
  rows: ComponentChildren[][];
  look?: string;
}

export function Table({ titles, firstFigure = titles.length, rows, look = "" }: TableProps): VNode {
  const cell = (Tag: "th" | "td", content: ComponentChildren, column: number, scope?: "row") => (
    <Tag key={column} scope={scope} class={column >= firstFigure ? "figure" : undefined}>
      {content}
    </Tag>
  );
  return (
    <div class="sideways">
      <table class={`table ${look}`}>
        <thead>
          <tr>{titles.map((title, column) => cell("th", title, column))}</tr>
        </thead>
        <tbody>
          {rows.map(([heading, ...others], row) => (
            <tr key={row}>{[cell("th", heading, 0, "row"), ...others.map((one, at) => cell("td", one, at + 1))]}</tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
