import type { VNode } from "preact";
import type { OutputOf } from "../../server/workbench/calls.js";
import { chips } from "../parts/chips.js";
import { ConceptPicker } from "../parts/concept-picker.js";
import { focusOn, SearchBox } from "../parts/controls.js";
import { ChoiceField } from "../parts/fields.js";
import { counted, whole } from "../parts/format.js";
import { Icon } from "../parts/icon.js";
import { IndexList } from "../parts/index-list.js";
import { Panes } from "../parts/layout.js";
import { Await, Empty } from "../parts/states.js";
import { useCall } from "../shell/project.js";
import { adjust, linkTo, linkWith, useRoute } from "../shell/route.js";

const PAGE = 30;

export const STEWARDS = { owner: "Owner", system: "System", lifecycle: "Lifecycle" };

const filteredBy = (concepts: string[]): string => linkWith({ concept: [...new Set(concepts)], page: undefined });

function Hits({ total, offset, results, filters }: OutputOf<"search">): VNode {
  const chosen = filters.map(({ name }) => name);
  const topic = useRoute().parameters.get("topic");
  const page = offset / PAGE + 1;
  return (
    <div class="page stack" key={offset}>
      <p class="row">
        <b role="status">{counted(total, "API")}</b>
        {topic && [
          <span class="quiet">of the topic</span>,
          <a class="chip chosen" title="Remove this filter" href={linkWith({ topic: undefined, page: undefined })}>
            {topic} <Icon name="close" />
          </a>,
        ]}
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

/** Backstage's owner, system and lifecycle, as far as the catalogue has them. */
function StewardFilters(): VNode[] {
  const { parameters } = useRoute();
  const known = useCall("stewards", {}).value;
  return (Object.keys(STEWARDS) as (keyof typeof STEWARDS)[]).flatMap((field) => {
    const choices =
      known?.[field].map(({ value, count }): [string, string] => [value, `${value} (${whole(count)})`]) ?? [];
    if (choices.length === 0) return [];
    return (
      <ChoiceField
        key={field}
        label={STEWARDS[field]}
        initial={parameters.get(field) ?? ""}
        choices={[["", "Any"], ...choices]}
        onChange={(name) => adjust({ [field]: name, page: undefined })}
      />
    );
  });
}

export function Results(): VNode {
  const { parameters } = useRoute();
  const query = parameters.get("q") ?? "";
  const concepts = parameters.getAll("concept");
  const page = Math.max(1, Number.parseInt(parameters.get("page") ?? "", 10) || 1);
  const others = Object.fromEntries(
    ["topic", ...Object.keys(STEWARDS)].map((name) => [name, parameters.get(name) ?? undefined]),
  );
  const found = useCall("search", {
    ...others,
    q: query,
    concept: concepts,
    offset: (page - 1) * PAGE,
    top: PAGE,
    facets: 30,
  });
  const narrowed = (iri: string) => filteredBy([...concepts, iri]);
  const entries = found.value?.facets.map(({ iri, label, count }) => ({
    href: narrowed(iri),
    label,
    aside: whole(count),
  }));
  const facets = (
    <>
      <div class="stack facet-picker">
        <StewardFilters />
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
