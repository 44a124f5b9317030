import type { VNode } from "preact";
import { useCallback, useMemo, useState } from "preact/hooks";
import type { MarkedDocument } from "../../actions/documents.js";
import { groupBy } from "../../collections.js";
import { OutsideLink } from "../parts/outside-link.js";
import { linkTo } from "../shell/route.js";
import { type Bookmark, BookmarkDialog } from "./bookmark-dialog.js";
import { MarkedText } from "./marked-text.js";
import { type Span, sentencesAround } from "./passages.js";

const LONGEST_PHRASE = 120;
const CONCEPTS_SHOWN = 60;

const asPattern = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

/** Where a phrase stands: where it was selected or, if it was typed, where it first occurs. */
function spanOf(text: string, phrase: string, selected?: Span): Span | undefined {
  if (selected) return selected;
  const start = phrase ? text.search(new RegExp(asPattern(phrase).replace(/\s+/g, "\\s+"), "iu")) : -1;
  return start < 0 ? undefined : { start, end: start + phrase.length };
}

function Concepts({ mentions }: MarkedDocument): VNode {
  const groups = useMemo(
    () => [...groupBy(mentions, ({ concept }) => concept).values()].sort((a, b) => b.length - a.length),
    [mentions],
  );
  return (
    <aside class="stack">
      <h3>Concepts in it</h3>
      {groups.length === 0 && <p class="quiet">None yet.</p>}
      <p class="chips">
        {groups.slice(0, CONCEPTS_SHOWN).map(([{ concept, label }, ...others]) => (
          <a key={concept} class="chip" href={linkTo("review", { concept })}>
            {label} <span class="count">{others.length + 1}</span>
          </a>
        ))}
      </p>
    </aside>
  );
}

export function Reader({ source, at }: { source: MarkedDocument; at?: number }): VNode {
  const { iri, id, title, url, text, kind } = source;
  const [{ phrase, selected }, setChoice] = useState<{ phrase: string; selected?: Span }>({ phrase: "" });
  const [bookmark, setBookmark] = useState<Bookmark & { isAttaching: boolean }>();
  const onSelect = useCallback(
    (span?: Span) => {
      const words = span ? text.slice(span.start, span.end).replace(/\s+/g, " ") : "";
      if (words && words.length <= LONGEST_PHRASE) setChoice({ phrase: words, selected: span });
    },
    [text],
  );
  const span = spanOf(text, phrase.trim(), selected);
  const open = (isAttaching: boolean) => {
    if (!span) return;
    const { start, end } = sentencesAround(text, span);
    setBookmark({
      phrase: phrase.trim(),
      passage: { document: iri, quote: text.slice(start, end), start },
      isAttaching,
    });
  };
  return (
    <>
      <div class="toolbar phrase-bar">
        <input
          type="search"
          aria-label="Phrase"
          placeholder="Select a phrase in the text, or type one from it"
          value={phrase}
          onInput={(event) => setChoice({ phrase: event.currentTarget.value })}
        />
        <button type="button" class={span && "primary"} disabled={!span} onClick={() => open(false)}>
          Make a concept
        </button>
        <button type="button" disabled={!span} onClick={() => open(true)}>
          Attach to a concept
        </button>
      </div>
      <div class="scroll">
        <article class="page reader">
          <div class="stack">
            <h1>{title ?? id}</h1>
            <p class="row quiet">
              {kind === "api" ? (
                <a href={linkTo("catalogue", { api: iri })}>Description of an API</a>
              ) : title ? (
                id
              ) : (
                "Document"
              )}
              {url && [" · ", <OutsideLink key={url} to={url} />]}
            </p>
            <MarkedText source={source} at={at} onSelect={onSelect} />
          </div>
          <Concepts {...source} />
        </article>
      </div>
      {bookmark && <BookmarkDialog {...bookmark} onClose={() => setBookmark(undefined)} />}
    </>
  );
}
