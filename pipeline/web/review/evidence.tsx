import type { ComponentChildren, VNode } from "preact";
import type { Proposal } from "../../actions/proposals.js";
import { labelSpans } from "../../text/label-spans.js";
import { counted, signed } from "../parts/format.js";
import { Part } from "../parts/layout.js";
import { linkTo } from "../shell/route.js";

const SIGNALS_SHOWN = 5;

/** A weaker signal would be shown as 0.0. */
const LEAST_LOG_ODDS = 0.05;

const REASONS = {
  stated: "says so",
  "stated-below": "says so of a narrower concept",
  listed: "lists it with a narrower concept",
  tagged: "tagged so",
  mention: "only mentions it",
  description: "its description",
};

/** The text with the terms marked, also in the plural. */
function marked(text: string, terms: string[]): ComponentChildren {
  const spans = labelSpans(terms)(text);
  const parts = spans.flatMap(({ start, end }, index) => [
    text.slice(spans[index - 1]?.end ?? 0, start),
    <mark key={start}>{text.slice(start, end)}</mark>,
  ]);
  return [...parts, text.slice(spans.at(-1)?.end ?? 0)];
}

interface QuotationProps {
  quote: string;
  /** The IRI of the document or API that says it. */
  document?: string;
  title?: string;
  start?: number;
  reason?: string;
  terms: string[];
}

export function Quotation({ quote, document, title, start, reason, terms }: QuotationProps): VNode {
  return (
    <figure class="box quotation">
      <blockquote>{marked(quote, terms)}</blockquote>
      <figcaption class="count">
        {document && <a href={linkTo("documents", { document, at: start })}>{title ?? "Source"}</a>}
        {document && reason && " · "}
        {reason}
      </figcaption>
    </figure>
  );
}

function Signals({ signals, strongest }: Pick<Proposal, "signals"> & { strongest: number }): VNode {
  return (
    <ul class="plain lines signals">
      {signals.map(({ meaning, logOdds }) => (
        <li key={meaning}>
          <div>{meaning}</div>

          <span class="pull" style={{ "--pull": logOdds / strongest }} aria-hidden="true" />
          <span class="count" title="What it adds to the log-odds">
            {signed(logOdds, 1)}
          </span>
        </li>
      ))}
    </ul>
  );
}

/** Why an item was proposed: what each signal adds to its log-odds, and the passages. */
export function Evidence({ type, child, parent, evidence, signals: all }: Proposal): VNode {
  const terms = [child, parent].filter(Boolean);
  const signals = all.filter(({ logOdds }) => Math.abs(logOdds) >= LEAST_LOG_ODDS || all.length === 1);
  const strongest = Math.max(1, ...signals.map(({ logOdds }) => Math.abs(logOdds)));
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
        {evidence.map(({ reason, document, ...quote }, index) => (
          <Quotation
            key={index}
            {...quote}
            document={type === "link" ? undefined : document}
            reason={REASONS[reason]}
            terms={terms}
          />
        ))}
      </Part>
    </>
  );
}
