import { dcat } from "../../rdf/vocabulary.js";
import type { Site } from "./site.js";

export const API_CATALOG_PATH = ".well-known/api-catalog";
export const API_CATALOG_TYPE = 'application/linkset+json; profile="https://www.rfc-editor.org/info/rfc9727"';

/** The catalogue as RFC 9727 has it: a linkset (RFC 9264) that lists each API, and says where to read about it. */
export function apiCatalog(site: Site): string {
  const { base, index } = site;
  const item = index.apis.map((iri) => ({ href: iri, title: index.labelOf(iri) }));
  const apis = index.apis.map((iri) => {
    const page = base + site.pathOf(iri);
    return {
      anchor: iri,
      "service-doc": [{ href: index.value(iri, dcat("landingPage")) ?? page }],
      "service-meta": [{ href: `${page}.jsonld`, type: "application/ld+json" }],
    };
  });
  return JSON.stringify({ linkset: [{ anchor: base + API_CATALOG_PATH, item }, ...apis] });
}
