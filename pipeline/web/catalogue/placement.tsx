import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { OutputOf } from "../../server/workbench/calls.js";
import { Button } from "../parts/button.js";
import { chips } from "../parts/chips.js";
import { Probability, Slider } from "../parts/controls.js";
import { counted, decimal, whole } from "../parts/format.js";
import { Heading, Part, Table } from "../parts/layout.js";
import { Await, Empty } from "../parts/states.js";
import { record } from "../shell/decisions.js";
import { useCall } from "../shell/project.js";
import { adjust, linkTo, shareIn, useRoute } from "../shell/route.js";

type PlacementTable = OutputOf<"placement">;

const PAGE = 100;
const DEFAULT_SURE = 0.8;

function Rows({
  list: { total, first },
  sure,
  title,
}: {
  list: PlacementTable["placed"];
  sure: number;
  title: string;
}): VNode {
  const rows = first.map(({ iri, id, name, tags, reason }) => [
    <a href={linkTo("catalogue", { api: iri })}>{name ?? id}</a>,
    <p class="row fits">
      {tags.slice(0, 3).map(({ label, score, words }) => (
        <span key={label} class={score >= sure ? "sure" : "quiet"} title={words.join(", ")}>
          <Probability value={score} /> {label}
        </span>
      ))}
      {reason}
    </p>,
  ]);
  return (
    <>
      <Table titles={["API", title]} rows={rows} />
      {total > first.length && <p class="quiet">and {whole(total - first.length)} more</p>}
    </>
  );
}

function Report({
  placed,
  unplaced,
  unused,
  sure: reaching,
  isLoading,
}: PlacementTable & { isLoading: boolean }): VNode {
  const sure = shareIn(useRoute().parameters, "sure", DEFAULT_SURE);
  const [isSending, setSending] = useState(false);
  const { tags, apis } = reaching[Math.round(100 * sure)];
  const accept = () => {
    setSending(true);
    return record("acceptPlacement", { minScore: sure }).finally(() => setSending(false));
  };
  const facts = [
    `${whole(placed.total)} fit a concept`,
    `${whole(unplaced.total)} fit none`,
    unused.total > 0 && `nothing fits ${counted(unused.total, "concept")}`,
  ];
  return (
    <>
      <Heading title={counted(placed.total + unplaced.total, "untagged API")} facts={facts} />
      {placed.total > 0 && (
        <div class="box row spread">
          <Slider
            label="The least score to accept"
            before={`Sure from ${decimal(sure)}`}
            value={sure}
            onInput={(value) => adjust({ sure: value })}
          />
          <Button class="primary" disabled={tags === 0 || isSending || isLoading} run={accept}>
            {`Accept ${counted(tags, "tag")} on ${counted(apis, "API")}`}
          </Button>
        </div>
      )}
      <Part title="APIs that fit, the surest first">
        {placed.total > 0 && <Rows list={placed} sure={sure} title="Best concepts" />}
      </Part>
      <Part title="APIs that fit no concept">
        {unplaced.total > 0 && (
          <Rows list={unplaced} sure={Number.POSITIVE_INFINITY} title="Nearest concepts, and key phrases" />
        )}
      </Part>
      <Part title="Concepts that nothing fits">
        {chips(
          unused.first.map(({ iri, label }) => ({ label, href: linkTo("review", { concept: iri }) })),
          unused.total,
        )}
      </Part>
    </>
  );
}

/** Where the untagged APIs would go in the scheme. */
export function PlacementPage(): VNode {
  const [top, setTop] = useState(PAGE);
  const loaded = useCall("placement", { top });
  return (
    <Await loaded={loaded}>
      {(found) =>
        found.placed.total + found.unplaced.total === 0 ? (
          <Empty title="Every API has a tag">The review’s queue has the tags that some still seem to lack.</Empty>
        ) : (
          <div class="page stack loose">
            <Report {...found} isLoading={loaded.isLoading} />
            {Math.max(found.placed.total, found.unplaced.total) > top && (
              <p>
                <Button run={() => setTop(2 * top)}>Show more</Button>
              </p>
            )}
          </div>
        )
      }
    </Await>
  );
}
