import { schemeIri } from "../../../rdf/iris.js";
import { dct, tl } from "../../../rdf/vocabulary.js";
import { count, number } from "../../../text/count.js";
import type { ShownEdge, SiteIndex } from "../site-index.js";
import { html } from "./html.js";
import type { Content, Html, Place } from "./layout.js";
import { chips, countedLink, GUESS, link, section } from "./parts.js";

/** The rest are reached from their parents' pages. */
const MAX_CONCEPTS_SHOWN = 6000;
const MAX_DEPTH_SHOWN = 20;
const CHILDREN_UNFOLDED = 8;

const sizeOrder = (index: SiteIndex) => (a: string, b: string) => index.countUnder(b) - index.countUnder(a);

const FACETS: Record<string, string> = { places: "places", names: "vendors and products", general: "in every subject" };

const facetOf = (index: SiteIndex, iri: string): string | undefined => FACETS[index.value(iri, tl("facet")) ?? ""];

/** The subjects, largest first, and then the branches that are no subject. */
export const topConcepts = (index: SiteIndex): string[] =>
  index.concepts
    .filter((iri) => index.tree.edgesAbove(iri).length === 0)
    .sort((a, b) => Number(!facetOf(index, b)) - Number(!facetOf(index, a)) || sizeOrder(index)(a, b));

export function topLink(place: Place, iri: string): Html {
  const facet = facetOf(place.site.index, iri);
  return html`${countedLink(place, iri)}${facet && html` <small>· ${facet}</small>`}`;
}

const edgesBelow = (index: SiteIndex, iri: string): ShownEdge[] =>
  index.tree.edgesBelow(iri).toSorted((a, b) => sizeOrder(index)(a.child, b.child));

/** One end of an edge, drawn as the edge stands. */
const marked = (end: Html, { standing }: ShownEdge): Html =>
  standing === "grouped" ? html`<span class="grouped">${end}</span>` : html`${end}${standing === "guessed" && GUESS}`;

/** Explains the marks that the edges have, and the mark of a guessed link. */
export function legend(edges: readonly ShownEdge[], hasGuessedLink = false): Html | false {
  const has = (wanted: string) => edges.some(({ standing }) => standing === wanted);
  const notes = [
    has("grouped") &&
      html`<span><em>In italics</em>: grouped by likeness, with no claim that one is a kind of the other.</span> `,
    (hasGuessedLink || has("guessed")) && html`<span>${GUESS} A guess, which no person has reviewed.</span>`,
  ];
  return notes.some(Boolean) && html`<p class="legend">${notes}</p>`;
}

/** The way down from the top of the tree, by first parents. */
export function trail(place: Place, iri: string): Html {
  const { tree } = place.site.index;
  const steps: Html[] = [];
  for (let [edge] = tree.edgesAbove(iri); edge && steps.length < MAX_DEPTH_SHOWN; [edge] = tree.edgesAbove(edge.parent))
    steps.unshift(html` › ${link(place, edge.parent)}`);
  return html`<a href="${place.page("concepts")}">Taxonomy</a>${steps}`;
}

/** A concept's parents and children. */
export function relatives(place: Place, iri: string): (Html | false)[] {
  const { index } = place.site;
  const part = (title: string, edges: readonly ShownEdge[], end: "child" | "parent", isGrouped: boolean) => {
    const chosen = edges.filter(({ standing }) => (standing === "grouped") === isGrouped);
    return section(title, chips(chosen.map((edge) => marked(countedLink(place, edge[end]), edge))));
  };
  const [above, below] = [index.tree.edgesAbove(iri), edgesBelow(index, iri)];
  return [
    part("Broader", above, "parent", false),
    part("Grouped under", above, "parent", true),
    part("Narrower", below, "child", false),
    part("Grouped here", below, "child", true),
  ];
}

/** The concepts to unfold: whole levels, while they fit on a page. One with several parents is unfolded once. */
function unfolded(index: SiteIndex, tops: string[]): Set<string> {
  const open = new Set<string>();
  let [level, shown] = [tops, tops.length];
  for (let depth = 0; depth < MAX_DEPTH_SHOWN; depth++) {
    const next = level.flatMap((iri) => (open.has(iri) ? [] : index.tree.children(iri)));
    shown += next.length;
    if (depth > 0 && shown > MAX_CONCEPTS_SHOWN) break;
    for (const iri of level) open.add(iri);
    level = [...new Set(next)];
  }
  return open;
}

export function treePage(place: Place): Content {
  const { index, base } = place.site;
  const tops = topConcepts(index);
  const open = unfolded(index, tops);
  const branch = (iri: string, label: Html, isTop = false): Html => {
    const edges = open.delete(iri) ? edgesBelow(index, iri) : [];
    if (edges.length === 0) return html`<li>${label}</li>`;
    const items = edges.map((edge) => branch(edge.child, marked(countedLink(place, edge.child), edge)));
    const rest = isTop && items.length > CHILDREN_UNFOLDED + 1 ? items.splice(CHILDREN_UNFOLDED) : [];
    const more =
      rest.length > 0 &&
      html`<li class="more"><details><summary>and ${number(rest.length)} more</summary><ul>${rest}</ul></details></li>`;
    return html`<li><details${isTop && " open"}><summary>${label}</summary><ul>${items}${more}</ul></details></li>`;
  };
  const hasChildren = (iri: string) => index.tree.edgesBelow(iri).length > 0;
  const branches = tops.filter(hasChildren).map((iri) => branch(iri, topLink(place, iri), true));
  const alone = chips(tops.filter((iri) => !hasChildren(iri)).map((iri) => countedLink(place, iri)));
  const name = index.value(schemeIri(base), dct("title")) ?? "Tags";
  return {
    kind: "Taxonomy",
    title: name,
    body: html`<p class="lead">${count(index.concepts.length, "concept")}${index.apis.length > 0 && ", each with the number of APIs in its branch"}.</p>
${legend(index.tree.edges)}
${branches.length ? html`<ul class="tree">${branches}</ul>${section("In no branch", alone)}` : alone}`,
    schemaOrg: { "@type": "DefinedTermSet", "@id": schemeIri(base), name },
  };
}
