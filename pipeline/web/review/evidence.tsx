import type { ComponentChildren, VNode } from "preact";
import type { QueueItem, Quote } from "../../actions/queue.js";
import { labelSpans } from "../../text/label-spans.js";
import { counted, signed } from "../parts/format.js";
import { Part } from "../parts/layout.js";
import { linkTo } from "../shell/route.js";

const SIGNALS_SHOWN = 5;

/** The text with the terms marked, also in the plural. */
function marked(text: string, terms: string[]): ComponentChildren {
  const spans = labelSpans(terms)(text);
  const parts = spans.flatMap(({ start, end }, index) => [
    text.slice(spans[index - 1]?.end ?? 0, start),
    <mark key={start}>{text.slice(start, end)}</mark>,
  ]);
  return [...parts, text.slice(spans.at(-1)?.end ?? 0)];
}

export function Quotation({ quote, terms }: { quote: Quote; terms: string[] }): VNode {
  const { text, document, title, start, reason } = quote;
  return (
    <figure class="box quotation">
      <blockquote>{marked(text, terms)}</blockquote>
      <figcaption class="count">
        {document && <a href={linkTo("documents", { document, at: start })}>{title ?? "Source"}</a>}
        {document && reason && " · "}
        {reason}
      </figcaption>
    </figure>
  );
}

function Signals({ signals, strongest }: Pick<QueueItem, "signals"> & { strongest: number }): VNode {
  return (
    <ul class="plain lines signals">
      {signals.map(({ meaning, logOdds }) => (
        <li key={meaning}>
          <div>{meaning}</div>
          {logOdds !== undefined && (
            <>
              <span class="pull" style={{ "--pull": logOdds / strongest }} aria-hidden="true" />
              <span class="count" title="What it adds to the log-odds">
                {signed(logOdds, 1)}
              </span>
            </>
          )}
        </li>
      ))}
    </ul>
  );
}

/** Why an item was proposed: what each signal adds to its log-odds, and the passages. */
export function Evidence({ subject, object, quotes, signals, words }: QueueItem): VNode {
  const terms = words ?? [subject, object].flatMap((party) => (party?.label ? [party.label] : []));
  const strongest = Math.max(1, ...signals.map(({ logOdds = 0 }) => Math.abs(logOdds)));
  const weaker = signals.slice(SIGNALS_SHOWN);
  return (
    <>
      <Part title="Signals">
        {signals.length > 0 && <Signals signals={signals.slice(0, SIGNALS_SHOWN)} strongest={strongest} />}
        {weaker.length > 0 && (
          <details>
            <summary class="count">{counted(weaker.length, "weaker signal")}</summary>
            <Signals signals={weaker} strongest={strongest} />
          </details>
        )}
      </Part>
      <Part title="Passages">
        {quotes.map((quote, index) => (
          <Quotation key={index} quote={quote} terms={terms} />
        ))}
      </Part>
    </>
  );
}
