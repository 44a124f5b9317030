import type { ComponentChildren, VNode } from "preact";
import type { QueueItem, Quote } from "../../server/workbench/queue.js";
import { asPattern, signed } from "../parts/format.js";
import { linkTo } from "../shell/route.js";

/** The text with the terms marked, also in the plural. */
function marked(text: string, terms: string[]): ComponentChildren {
  const stems = terms.map((term) => asPattern(term.replace(/(?<=...)(ies|y|s)$/, "")));
  const longestFirst = stems.sort((a, b) => b.length - a.length).join("|");
  const parts = text.split(
    new RegExp(`(?<![\\p{L}\\p{N}])((?:${longestFirst})(?:ies|es|s|y)?)(?![\\p{L}\\p{N}])`, "iu"),
  );
  return parts.map((part, index) => (index % 2 ? <mark key={index}>{part}</mark> : part));
}

function Quotation({ quote, terms }: { quote: Quote; terms: string[] }): VNode {
  const { text, document, title, start, reason } = quote;
  return (
    <figure class="quotation">
      <blockquote>{marked(text, terms)}</blockquote>
      <figcaption>
        {document && <a href={linkTo("documents", { document, at: start })}>{title ?? "Source"}</a>}
        {document && reason && " · "}
        {reason}
      </figcaption>
    </figure>
  );
}

/** Why an item was proposed: the passages, and what each signal adds to its log-odds. */
export function Evidence({ subject, object, quotes, signals }: QueueItem): VNode {
  const terms = [subject, object].flatMap((party) => (party?.label ? [party.label] : []));
  const strongest = Math.max(1, ...signals.map(({ logOdds = 0 }) => Math.abs(logOdds)));
  return (
    <>
      {signals.length > 0 && (
        <section class="stack">
          <h3>Signals</h3>
          <ul class="plain signals">
            {signals.map(({ meaning, logOdds }) => (
              <li key={meaning}>
                <span>{meaning}</span>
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
        </section>
      )}
      {quotes.length > 0 && (
        <section class="stack">
          <h3>Passages</h3>
          {quotes.map((quote, index) => (
            <Quotation key={index} quote={quote} terms={terms} />
          ))}
        </section>
      )}
    </>
  );
}
