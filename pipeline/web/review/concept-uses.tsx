import type { VNode } from "preact";
import { counted } from "../parts/format.js";
import { Part } from "../parts/layout.js";
import { useCall } from "../shell/project.js";
import { linkTo } from "../shell/route.js";
import { Quotation } from "./evidence.js";

const APIS_SHOWN = 5;

/** Where a concept comes from and what it is used for: its bookmarked passages, and some of its APIs. */
export function ConceptUses({ iri, label }: { iri: string; label: string }): VNode {
  const passages = useCall("passages", { concept: iri });
  const found = useCall("search", { concept: [iri], top: APIS_SHOWN });
  const apis = found.value?.filters[0].name === iri ? found.value : undefined;
  return (
    <>
      <Part title="Sources">
        {passages.value?.concept === iri &&
          passages.value.passages.map(({ summary, ...passage }) => (
            <Quotation key={summary} {...passage} reason={summary} terms={[label]} />
          ))}
      </Part>
      <Part title="APIs">
        {apis?.results.map((api) => (
          <p key={api.iri} class="clipped quiet">
            <a href={linkTo("catalogue", { api: api.iri })}>{api.name ?? api.id}</a> {api.description}
          </p>
        ))}
        {apis && apis.total > 0 && (
          <a class="quiet" href={linkTo("catalogue", { concept: iri })}>
            {counted(apis.total, "API")} in this branch →
          </a>
        )}
      </Part>
    </>
  );
}
