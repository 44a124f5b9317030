import type { Term } from "@rdfjs/types";
// The package's index takes ten times as long to load.
import Dataset from "rdf-ext/lib/Dataset.js";
import { groupBy } from "../../../collections.js";
import { AS_WRITTEN, quadOf } from "../../../rdf/rdfjs.js";
import { shortName } from "../../../rdf/vocabulary.js";
import { number } from "../../../text/count.js";
import { html } from "./html.js";
import { type Html, outsideLink, type Place } from "./layout.js";
import { link } from "./parts.js";

const VALUES_SHOWN = 200;
const MAX_NESTING = 2;

/** A resource's description, with its parts nested. `hasPage` tells which IRIs are linked within the site. */
export function properties(place: Place, iri: string, hasPage: (iri: string) => boolean): Html {
  const { base } = place.site;
  const byProperty = groupBy(place.site.index.describe(iri), ({ subject, predicate }) => `${subject} ${predicate}`);
  // A catalogue may list any number of APIs, and a dataset takes kilobytes for each.
  const listed = [...byProperty.values()].flatMap((triples) => triples.slice(0, VALUES_SHOWN));
  const dataset = new Dataset(listed.map((triple) => quadOf(AS_WRITTEN, triple)));
  const table = (node: Term, depth: number): Html => {
    const shown = (object: Term): Html => {
      const { value } = object;
      if (object.termType === "Literal")
        return html`<span dir="auto">${value}</span>${object.language && html` <small>${object.language}</small>`}`;
      if (!object.equals(node) && depth < MAX_NESTING && dataset.match(object).size) return table(object, depth + 1);
      if (hasPage(value)) return link(place, value);
      if (!value.startsWith(base)) return outsideLink(value, shortName(value));
      const path = value.slice(base.length);
      // A static site has no page for a record, such as a linkset's.
      return /^(?:dumps\/|$)/.test(path) ? html`<a href="${place.file(path)}">${value}</a>` : html`${value}`;
    };
    const rows = [...groupBy(dataset.match(node), ({ predicate }) => predicate.value)].map(([predicate, quads]) => {
      const more =
        (byProperty.get(`${node.termType === "BlankNode" ? "_:" : ""}${node.value} ${predicate}`)?.length ?? 0) -
        VALUES_SHOWN;
      const values = quads.map(({ object }) => html`<div>${shown(object)}</div>`);
      return html`<tr><th scope="row">${shortName(predicate)}</th><td>${values}${more > 0 && html`<small>and ${number(more)} more in the RDF</small>`}</td></tr>`;
    });
    return html`<table class="properties">${rows}</table>`;
  };
  return table(AS_WRITTEN.namedNode(iri), 0);
}
