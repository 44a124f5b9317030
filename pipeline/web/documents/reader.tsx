import type { VNode } from "preact";
import { useCallback, useState } from "preact/hooks";
import type { MarkedDocument } from "../../actions/documents.js";
import { groupBy } from "../../collections.js";
import { Button } from "../parts/button.js";
import { chips } from "../parts/chips.js";
import { SearchBox } from "../parts/controls.js";
import { Heading, Part } from "../parts/layout.js";
import { outsideLink } from "../parts/links.js";
import { linkTo } from "../shell/route.js";
import { askToBookmark } from "./bookmark-dialog.js";
import { MarkedText } from "./marked-text.js";
import { type Stretch, sentencesAround } from "./passages.js";

const LONGEST_PHRASE = 120;

const asPattern = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

/** Where a phrase stands: where it was selected or, if it was typed, where it first occurs. */
function spanOf(text: string, phrase: string, selected?: Stretch): Stretch | undefined {
  if (selected) return selected;
  const start = phrase ? text.search(new RegExp(asPattern(phrase).replace(/\s+/g, "\\s+"), "iu")) : -1;
  return start < 0 ? undefined : { start, end: start + phrase.length };
}

function Concepts({ mentions }: MarkedDocument): VNode {
  const found = [...groupBy(mentions, ({ concept }) => concept)].map(([concept, { 0: first, length }]) => ({
    label: first.label,
    href: linkTo("review", { concept }),
    count: length,
  }));
  return <Part title="Concepts in it">{chips(found.sort((a, b) => b.count - a.count)) ?? "None yet."}</Part>;
}

export function Reader({ source, at }: { source: MarkedDocument; at?: number }): VNode {
  const { iri, id, title, url, text, kind } = source;
  const [{ phrase, selected }, setChoice] = useState<{ phrase: string; selected?: Stretch }>({ phrase: "" });
  const onSelect = useCallback(
    (span?: Stretch) => {
      const words = span ? text.slice(span.start, span.end).replace(/\s+/g, " ") : "";
      if (words && words.length <= LONGEST_PHRASE) setChoice({ phrase: words, selected: span });
    },
    [text],
  );
  const span = spanOf(text, phrase.trim(), selected);
  const open = (isAttaching: boolean) => {
    if (!span) return;
    const { start, end } = sentencesAround(text, span);
    askToBookmark(phrase.trim(), { document: iri, quote: text.slice(start, end), start }, isAttaching);
  };
  const api = <a href={linkTo("catalogue", { api: iri })}>Description of an API</a>;
  const origin = kind === "api" ? api : title ? id : "Document";
  return (
    <>
      <div class="toolbar phrase-bar">
        <SearchBox
          label="Select a phrase in the text, or type one from it"
          value={phrase}
          onInput={(typed) => setChoice({ phrase: typed })}
        />
        <Button class={span && "primary"} disabled={!span} run={() => open(false)}>
          Make a concept
        </Button>
        <Button disabled={!span} run={() => open(true)}>
          Attach to a concept
        </Button>
      </div>
      <div class="scroll">
        <article class="page reader">
          <div class="stack">
            <Heading title={title ?? id} facts={[origin, outsideLink(url)]} />
            <MarkedText source={source} at={at} onSelect={onSelect} />
          </div>
          <Concepts {...source} />
        </article>
      </div>
    </>
  );
}
