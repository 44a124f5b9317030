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

const DOUBLE_CLICK_MS = 300;

/** A browser starts no selection on a link, so a mention is plain text that follows a click which selects nothing. */
function openUnlessSelecting(concept: string): void {
  const open = () => getSelection()?.isCollapsed && location.assign(linkTo("review", { concept }));
  if (getSelection()?.isCollapsed) setTimeout(open, DOUBLE_CLICK_MS);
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
        // biome-ignore lint/a11y/useKeyWithClickEvents: the list beside the text has the same links for the keyboard
        <mark class="mention" title={mention.label} onClick={() => openUnlessSelecting(mention.concept)}>
          {text.slice(mention.start, mention.end)}
        </mark>,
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
