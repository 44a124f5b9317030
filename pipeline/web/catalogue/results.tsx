import type { VNode } from "preact";
import type { OutputOf } from "../../server/workbench/calls.js";
import { chips } from "../parts/chips.js";
import { ConceptPicker } from "../parts/concept-picker.js";
import { focusOn, SearchBox } from "../parts/controls.js";
import { counted, whole } from "../parts/format.js";
import { Icon } from "../parts/icon.js";
import { IndexList } from "../parts/index-list.js";
import { Panes } from "../parts/layout.js";
import { Await, Empty } from "../parts/states.js";
import { useCall } from "../shell/project.js";
import { adjust, linkTo, linkWith, useRoute } from "../shell/route.js";

const PAGE = 30;

const filteredBy = (concepts: string[]): string => linkWith({ concept: [...new Set(concepts)], page: undefined });

function Hits({ total, offset, results, filters }: OutputOf<"search">): VNode {
  const chosen = filters.map(({ name }) => name);
  const page = offset / PAGE + 1;
  return (
    <div class="page stack" key={offset}>
      <p class="row">
        <b role="status">{counted(total, "API")}</b>
        {filters.map(({ name, label }, index) => [
          <span key="joint" class="quiet">
            {index ? "and" : "under"}
          </span>,
          <a
            key={name}
            class="chip chosen"
            title="Remove this filter"
            href={filteredBy(chosen.filter((other) => other !== name))}
          >
            {label} <Icon name="close" />
          </a>,
        ])}
      </p>
      {total === 0 && <Empty title="No API matches">Try fewer words, or remove a filter.</Empty>}
      <ul class="plain lines hits">
        {results.map(({ iri, id, name, description, concepts }) => (
          <li key={iri}>
            <div class="row">
              <a class="title" href={linkTo("catalogue", { api: iri })}>
                {name ?? id}
              </a>
              {chips(concepts.map(({ iri: concept, label }) => ({ label, href: filteredBy([...chosen, concept]) })))}
            </div>
            <p class="excerpt">{description}</p>
          </li>
        ))}
      </ul>
      {total > PAGE && (
        <nav class="row pages" aria-label="Pages">
          {page > 1 && <a href={linkWith({ page: page - 1 })}>← Previous</a>}
          <span class="quiet">
            Page {whole(page)} of {whole(Math.ceil(total / PAGE))}
          </span>
          {offset + PAGE < total && <a href={linkWith({ page: page + 1 })}>Next →</a>}
        </nav>
      )}
    </div>
  );
}

export function Results(): VNode {
  const { parameters } = useRoute();
  const query = parameters.get("q") ?? "";
  const concepts = parameters.getAll("concept");
  const page = Math.max(1, Number.parseInt(parameters.get("page") ?? "", 10) || 1);
  const found = useCall("search", { q: query, concept: concepts, offset: (page - 1) * PAGE, top: PAGE, facets: 30 });
  const narrowed = (iri: string) => filteredBy([...concepts, iri]);
  const entries = found.value?.facets.map(({ iri, label, count }) => ({
    href: narrowed(iri),
    label,
    aside: whole(count),
  }));
  const facets = (
    <>
      <div class="facet-picker">
        <ConceptPicker
          key={concepts.join()}
          label="Filter by concept"
          placeholder="Any concept"
          onChoose={(iri) => location.assign(narrowed(iri))}
        />
      </div>
      <IndexList label="Concepts to filter by" entries={entries ?? []} />
    </>
  );
  return (
    <Panes side={facets}>
      <div class="search">
        <SearchBox
          label="Search the catalogue"
          value={query}
          onInput={(q) => adjust({ q, page: undefined })}
          toMatch={() => focusOn(".hits a")}
        />
      </div>
      <div class="scroll results" key={found.value?.offset}>
        <Await loaded={found}>{(value) => <Hits {...value} />}</Await>
      </div>
    </Panes>
  );
}
