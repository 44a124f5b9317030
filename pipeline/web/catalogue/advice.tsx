import type { VNode } from "preact";
import type { InputOf, OutputOf } from "../../server/workbench/calls.js";
import { Button } from "../parts/button.js";
import { Meter, Probability } from "../parts/controls.js";
import { decimal, percent } from "../parts/format.js";
import { Part } from "../parts/layout.js";
import { Await } from "../parts/states.js";
import { decide } from "../shell/decisions.js";
import { useCall } from "../shell/project.js";
import { linkTo } from "../shell/route.js";
import { useSettled } from "../shell/settled.js";
import { forThePage } from "../shell/wording.js";

/** An API of the catalogue, or a text. */
type Advised = InputOf<"suggest">;

type Shares = OutputOf<"api">["topics"];

function TopicShares({ shares }: { shares: Shares }): VNode | null {
  if (shares.length === 0) return null;
  return (
    <Part title="Topics">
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
    </Part>
  );
}

function SuggestedTags({ subject }: { subject: Advised }): VNode {
  const loaded = useCall("suggest", subject.api !== undefined ? subject : { ...subject, top: 8 });
  const { isOpen, settle } = useSettled(loaded);
  const verdicts = (api: string, concept: string, label: string) =>
    Object.entries({ Add: "accept", Reject: "reject" } as const).map(([text, verdict]) => (
      <Button
        key={verdict}
        class="small"
        aria-label={`${text} ${label}`}
        run={() => settle(concept, decide({ type: "tag", verdict, api, concept }))}
      >
        {text}
      </Button>
    ));
  return (
    <>
      <Part title="Suggested tags">
        <Await loaded={loaded}>
          {({ tags, reason }) => (
            <ul class="plain lines" aria-label="Suggested tags">
              {reason && <li class="quiet">{forThePage(reason)}</li>}
              {tags
                .filter(({ concept, label }) => isOpen(concept ?? label))
                .map(({ concept, label, score, words }) => (
                  <li key={concept ?? label}>
                    <Probability value={score} />
                    <div>
                      {concept ? <a href={linkTo("catalogue", { concept })}>{label}</a> : label}{" "}
                      <span class="count">{words.join(", ")}</span>
                    </div>
                    {subject.api !== undefined && verdicts(subject.api, concept ?? label, label)}
                  </li>
                ))}
            </ul>
          )}
        </Await>
      </Part>
      {"text" in subject && (
        <TopicShares shares={loaded.value?.topics.map((topic) => ({ ...topic, share: topic.score })) ?? []} />
      )}
    </>
  );
}

function SimilarApis({ subject }: { subject: Advised }): VNode {
  return (
    <Part title="Similar APIs">
      <Await loaded={useCall("similar", { ...subject, top: 8 })}>
        {({ results, reason }) => (
          <ul class="plain lines" aria-label="Similar APIs">
            {reason && <li class="quiet">{forThePage(reason)}</li>}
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
    </Part>
  );
}

export function Advice({ subject, shares = [] }: { subject: Advised; shares?: Shares }): VNode {
  return (
    <div class="halves">
      <div class="stack loose">
        <TopicShares shares={shares} />
        <SuggestedTags subject={subject} />
      </div>
      <SimilarApis subject={subject} />
    </div>
  );
}
