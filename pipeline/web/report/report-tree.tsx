import type { VNode } from "preact";
import type { TaxonomyEntry } from "../../actions/taxonomy.js";
import { counted, whole } from "../parts/format.js";
import { ConceptTree, FACETS } from "../review/concept-tree.js";
import { type TreeRow, treeRows } from "../review/tree-rows.js";

/** Cuts rows into runs that each begin with a row of the least depth. */
function branchesOf(rows: TreeRow[]): TreeRow[][] {
  const branches: TreeRow[][] = [];
  for (const row of rows) {
    if (row.depth === rows[0].depth) branches.push([]);
    branches.at(-1)?.push(row);
  }
  return branches;
}

function nameOf({ label, concept, edge }: TreeRow): VNode {
  return (
    <>
      <span class={edge?.kind === "grouped" ? "grouped" : undefined}>{label}</span>{" "}
      <small>
        {[concept?.branchApis ? whole(concept.branchApis) : "", concept?.facet && ` · ${FACETS[concept.facet]}`]}
      </small>
    </>
  );
}

/** What lies deeper is indented and not nested, as a browser nests only so far. */
function Twig({ rows: [first, ...deeper] }: { rows: TreeRow[] }): VNode {
  if (deeper.length === 0) return <li class="leaf">{nameOf(first)}</li>;
  return (
    <li>
      <details>
        <summary>{nameOf(first)}</summary>
        {deeper.map((row) => (
          <p key={row.key} style={`--depth:${row.depth}`}>
            {nameOf(row)}
          </p>
        ))}
      </details>
    </li>
  );
}

/** Two levels of the tree, with the rest folded. */
export function ReportTree({ concepts }: { concepts: TaxonomyEntry[] }): VNode {
  const tops = branchesOf(treeRows(new ConceptTree(concepts)));
  const loose = tops.filter((rows) => rows.length === 1).flat();
  return (
    <section class="stack">
      <h2>Taxonomy</h2>
      <p class="quiet">
        Beside each concept is the number of APIs in its branch. One in <span class="grouped">italics</span> is only
        grouped there, which is no claim that it is a kind of the one above.
      </p>
      <div class="branches">
        {tops
          .filter((rows) => rows.length > 1)
          .map(([top, ...below]) => (
            <section key={top.key}>
              <b>{nameOf(top)}</b>
              <ul class="plain">
                {branchesOf(below).map((rows) => (
                  <Twig key={rows[0].key} rows={rows} />
                ))}
              </ul>
            </section>
          ))}
      </div>
      {loose.length > 0 && (
        <details>
          <summary>{counted(loose.length, "concept")} in no branch</summary>
          <p class="quiet">{loose.map(({ label }) => label).join(", ")}</p>
        </details>
      )}
    </section>
  );
}
