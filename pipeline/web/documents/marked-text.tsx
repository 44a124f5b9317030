import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { MarkedDocument } from "../../actions/documents.js";
import { linkTo } from "../shell/route.js";
import { paragraphsOf, type Stretch, trimmed } from "./passages.js";

interface MarkedTextProps {
  source: MarkedDocument;
  /** A place in the text to scroll to. */
  at?: number;
  onSelect(span?: Stretch): void;
}

/** The part of the page's selection that lies in an element, as places in its text. */
function selectionIn(element: HTMLElement): Stretch | undefined {
  const selection = getSelection();
  if (!selection?.rangeCount || selection.isCollapsed) return undefined;
  const range = selection.getRangeAt(0);
  if (!element.contains(range.startContainer)) return undefined;
  const before = new Range();
  before.selectNodeContents(element);
  before.setEnd(range.startContainer, range.startOffset);
  const start = before.toString().length;
  return { start, end: start + range.toString().length };
}

/** A selection that ends on a link is not a click on it. */
function unlessSelecting(event: MouseEvent): void {
  if (!getSelection()?.isCollapsed) event.preventDefault();
}

function paragraphs({ text, mentions }: MarkedDocument, at?: number): VNode[] {
  let next = 0;
  return paragraphsOf(text).map(({ start, end }) => {
    const parts: ComponentChildren[] = [];
    let done = start;
    for (; next < mentions.length && mentions[next].start < end; next++) {
      const mention = mentions[next];
      if (mention.start < done || mention.end > end) continue;
      parts.push(
        text.slice(done, mention.start),
        // The list beside the text has the same links for the keyboard.
        <a
          class="mention"
          href={linkTo("review", { concept: mention.concept })}
          title={mention.label}
          tabIndex={-1}
          draggable={false}
          onClick={unlessSelecting}
        >
          {text.slice(mention.start, mention.end)}
        </a>,
      );
      done = mention.end;
    }
    return (
      <p key={start} dir="auto" class={at !== undefined && at >= start && at < end ? "cited" : undefined}>
        {parts}
        {text.slice(done, end)}
      </p>
    );
  });
}

/** A document's text with its known concepts highlighted. */
export function MarkedText({ source, at, onSelect }: MarkedTextProps): VNode {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const report = () => {
      const span = selectionIn(element.current as HTMLElement);
      onSelect(span && trimmed(source.text, span));
    };
    document.addEventListener("selectionchange", report);
    return () => document.removeEventListener("selectionchange", report);
  }, [source, onSelect]);
  useLayoutEffect(() => {
    element.current?.querySelector(".cited")?.scrollIntoView({ block: "center" });
  }, [source.iri, at]);
  return (
    <div ref={element} class="text">
      {useMemo(() => paragraphs(source, at), [source, at])}
    </div>
  );
}
