import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../parts/button.js";
import { focusOn, SearchBox } from "../parts/controls.js";
import { whole } from "../parts/format.js";
import { IndexList } from "../parts/index-list.js";
import { Panes } from "../parts/layout.js";
import { Await, Empty } from "../parts/states.js";
import { useCall } from "../shell/project.js";
import { adjust, linkTo, linkWith, useRoute } from "../shell/route.js";
import "./documents.css";
import { Reader } from "./reader.js";

const PAGE = 100;

export default function Documents(): VNode {
  const { parameters } = useRoute();
  const search = parameters.get("find") ?? "";
  const [limit, setLimit] = useState(PAGE);
  const list = useCall("documents", { search, limit });
  const iri = parameters.get("document") ?? list.value?.documents[0]?.iri;
  const opened = useCall("document", iri === undefined ? undefined : { iri });
  const at = parameters.has("at") ? Number(parameters.get("at")) : undefined;
  if (list.value?.total === 0 && !search && !list.isLoading) {
    return (
      <Empty title="No documents yet">
        <a href={linkTo("sources")}>Add documents, or a catalogue with descriptions</a>
      </Empty>
    );
  }
  const side = (
    <>
      <div class="toolbar">
        <SearchBox
          label="Find a document"
          value={search}
          onInput={(find) => adjust({ find })}
          toMatch={() => focusOn(".index a")}
        />
      </div>
      <Await loaded={list}>
        {({ total, documents }) => (
          <IndexList
            label="Documents"
            entries={documents.map((entry) => ({
              href: linkWith({ document: entry.iri, at: undefined }),
              label: entry.title ?? entry.id,
              aside: entry.kind === "api" ? "API" : undefined,
              isCurrent: entry.iri === iri,
            }))}
          >
            {total === 0 && <p class="state">No title matches.</p>}
            {total > documents.length && (
              <Button class="more" run={() => setLimit(limit + PAGE)}>
                Show more of {whole(total)}
              </Button>
            )}
          </IndexList>
        )}
      </Await>
    </>
  );
  const reader = <Await loaded={opened}>{(source) => <Reader key={source.iri} source={source} at={at} />}</Await>;
  return <Panes side={side}>{iri && reader}</Panes>;
}
