import type { VNode } from "preact";
import type { InputOf } from "../../server/workbench/calls.js";
import { Meter, Probability } from "../parts/controls.js";
import { decimal, percent } from "../parts/format.js";
import { Await } from "../parts/states.js";
import { decide } from "../shell/decisions.js";
import { notifyFailure } from "../shell/notices.js";
import { useCall } from "../shell/project.js";
import { linkTo } from "../shell/route.js";

/** An API of the catalogue, or a text. */
type Subject = InputOf<"suggest">;

export function TopicShares({ shares }: { shares: { concept: string; label: string; share: number }[] }): VNode | null {
  if (shares.length === 0) return null;
  return (
    <section class="stack">
      <h3>Topics</h3>
      <ul class="plain bars">
        {shares.map(({ concept, label, share }) => (
          <li key={concept}>
            <a class="clipped" href={linkTo("topics", { topic: concept })}>
              {label}
            </a>
            <Meter share={share} />
            <span class="count">{percent(share)}</span>
          </li>
        ))}
      </ul>
    </section>
  );
}

function Verdicts({ api, concept, label }: { api: string; concept: string; label: string }): VNode[] {
  return Object.entries({ Add: "accept", Reject: "reject" } as const).map(([text, verdict]) => (
    <button
      key={verdict}
      type="button"
      class="small"
      aria-label={`${text} ${label}`}
      onClick={() => decide({ type: "tag", verdict, api, concept }).catch(notifyFailure)}
    >
      {text}
    </button>
  ));
}

export function SuggestedTags({ subject }: { subject: Subject }): VNode {
  const loaded = useCall("suggest", subject.api !== undefined ? subject : { ...subject, top: 8 });
  return (
    <>
      <section class="stack">
        <h3>Suggested tags</h3>
        <Await loaded={loaded}>
          {({ tags, reason }) => (
            <ul class="plain lines" aria-label="Suggested tags">
              {reason && <li class="quiet">{reason}</li>}
              {tags.map(({ concept, label, score, words }) => (
                <li key={concept ?? label}>
                  <Probability value={score} />
                  <div>
                    {concept ? <a href={linkTo("catalogue", { concept })}>{label}</a> : label}{" "}
                    <span class="count">{words.join(", ")}</span>
                  </div>
                  {subject.api !== undefined && <Verdicts api={subject.api} concept={concept ?? label} label={label} />}
                </li>
              ))}
            </ul>
          )}
        </Await>
      </section>
      {"text" in subject && (
        <TopicShares shares={loaded.value?.topics.map((topic) => ({ ...topic, share: topic.score })) ?? []} />
      )}
    </>
  );
}

export function SimilarApis({ subject }: { subject: Subject }): VNode {
  return (
    <section class="stack">
      <h3>Similar APIs</h3>
      <Await loaded={useCall("similar", { ...subject, top: 8 })}>
        {({ results, reason }) => (
          <ul class="plain lines" aria-label="Similar APIs">
            {reason && <li class="quiet">{reason}</li>}
            {results.map(({ iri, id, name, score, words, description }) => (
              <li key={iri}>
                <div>
                  <a href={linkTo("catalogue", { api: iri })} title={description}>
                    {name ?? id}
                  </a>{" "}
                  <span class="count">{words.join(", ")}</span>
                </div>
                <span class="count" title="Similarity">
                  {decimal(score)}
                </span>
              </li>
            ))}
          </ul>
        )}
      </Await>
    </section>
  );
}
