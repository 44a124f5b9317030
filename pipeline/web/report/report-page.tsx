import type { VNode } from "preact";
import type { ReportData } from "../../actions/report.js";
import { distinctWords } from "../../topics/distinct-words.js";
import { CoherenceFigure } from "../charts/coherence.js";
import { DendrogramFigure } from "../charts/dendrogram.js";
import { SimilarityFigure } from "../charts/similarity.js";
import { counted, localName, whole } from "../parts/format.js";
import { Table } from "../parts/layout.js";
import { outsideLink } from "../parts/links.js";
import { Totals } from "../parts/totals.js";
import { ReportTree } from "./report-tree.js";

function TopicTable({ topics }: ReportData): VNode {
  const rows = topics.map(({ label, tags, wordWeights, link, apis }) => [
    label,
    tags.join(", "),
    distinctWords(wordWeights, 10).join(", "),
    link && outsideLink(link, localName(link)),
    whole(apis),
  ]);
  return (
    <section class="stack">
      <h2>{counted(topics.length, "topic")}</h2>
      <Table titles={["Topic", "Tags", "Words", "DBpedia", "APIs"]} firstFigure={4} rows={rows} />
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
      {concepts.length > 0 && <ReportTree concepts={concepts} />}
      {dendrogram.labels.length > 0 && <DendrogramFigure dendrogram={dendrogram} topics={topics} />}
      {comparison && <CoherenceFigure comparison={comparison} />}
      {comparison && <SimilarityFigure comparison={comparison} />}
    </main>
  );
}
