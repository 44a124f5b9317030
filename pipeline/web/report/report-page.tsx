import type { VNode } from "preact";
import type { ReportData } from "../../actions/report.js";
import { groupBy } from "../../collections.js";
import { distinctWords } from "../../topics/distinct-words.js";
import { CoherenceFigure } from "../charts/coherence.js";
import { DendrogramFigure } from "../charts/dendrogram.js";
import { SimilarityFigure } from "../charts/similarity.js";
import { counted, localName, whole } from "../parts/format.js";
import { OutsideLink } from "../parts/outside-link.js";
import { Totals } from "../parts/totals.js";
import { type TreeRow, treeRows } from "../review/tree-rows.js";

function TopicTable({ topics }: ReportData): VNode {
  return (
    <section class="stack">
      <h2>{counted(topics.length, "topic")}</h2>
      <div class="sideways">
        <table class="table">
          <thead>
            <tr>
              <th>Topic</th>
              <th class="figure">APIs</th>
              <th>Words</th>
              <th>Tags</th>
              <th>DBpedia</th>
            </tr>
          </thead>
          <tbody>
            {topics.map(({ iri, label, apis, wordWeights, tags, link }) => (
              <tr key={iri}>
                <th scope="row">{label}</th>
                <td class="figure">{whole(apis)}</td>
                <td>{distinctWords(wordWeights, 10).join(", ")}</td>
                <td class="quiet">{tags.join(", ")}</td>
                <td>{link && <OutsideLink to={link}>{localName(link)}</OutsideLink>}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}

function Taxonomy({ concepts }: ReportData): VNode {
  const under = groupBy(treeRows(concepts, [], { closed: new Set() }), ({ above }) => above);
  const roots = under.get(undefined) ?? [];
  const loose = roots.filter(({ isOpen }) => !isOpen);
  const branch = ({ key, label, concept, isOpen }: TreeRow): VNode => (
    <li key={key}>
      <span>{label}</span> {concept?.apis ? <span class="count">{whole(concept.apis)}</span> : null}
      {isOpen && <ul class="plain">{under.get(key)?.map(branch)}</ul>}
    </li>
  );
  return (
    <section class="stack">
      <h2>Taxonomy</h2>
      <p class="quiet">Beside each concept is the number of APIs tagged with it.</p>
      <ul class="plain branches">{roots.filter(({ isOpen }) => isOpen).map(branch)}</ul>
      {loose.length > 0 && (
        <details>
          <summary>{counted(loose.length, "concept")} in no branch</summary>
          <p class="quiet">{loose.map(({ label }) => label).join(", ")}</p>
        </details>
      )}
    </section>
  );
}

export function ReportPage(data: ReportData): VNode {
  const { overview, concepts, topics, dendrogram, comparison } = data;
  return (
    <main class="stack">
      <header>
        <h1>Catalogue report</h1>
        <p class="quiet">Made with Tagloom</p>
        <Totals {...overview} />
      </header>
      {topics.length ? (
        <TopicTable {...data} />
      ) : (
        <p>There are no topics: they need described, tagged APIs and a run.</p>
      )}
      {concepts.length > 0 && <Taxonomy {...data} />}
      {dendrogram.merges.length > 0 && <DendrogramFigure dendrogram={dendrogram} topics={topics} />}
      {comparison && <CoherenceFigure comparison={comparison} />}
      {comparison && <SimilarityFigure comparison={comparison} />}
    </main>
  );
}
