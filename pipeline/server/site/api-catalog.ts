import { tally } from "../../collections.js";
import { dcat } from "../../rdf/vocabulary.js";
import type { Site } from "./site.js";

export const API_CATALOG_PATH = ".well-known/api-catalog";
export const API_CATALOG_TYPE = 'application/linkset+json; profile="https://www.rfc-editor.org/info/rfc9727"';

/** The catalogue as RFC 9727 has it: a linkset (RFC 9264) that lists each API, and says where to read about it. */
export function apiCatalog(site: Site): string {
  const { base, index } = site;
  // The RFC knows an API by its endpoint. APIs that share one, as behind a gateway, must still be told apart.
  const endpointOf = (iri: string) => index.value(iri, dcat("endpointURL")) ?? iri;
  const sharing = tally(index.apis.map(endpointOf));
  const anchorOf = (iri: string) => (sharing.get(endpointOf(iri)) === 1 ? endpointOf(iri) : iri);
  const item = index.apis.map((iri) => ({ href: anchorOf(iri), title: index.labelOf(iri) }));
  const apis = index.apis.map((iri) => {
    const page = base + site.pathOf(iri);
    const specification = index.value(iri, dcat("endpointDescription"));
    return {
      anchor: anchorOf(iri),
      ...(specification && { "service-desc": [{ href: specification }] }),
      "service-doc": [{ href: index.value(iri, dcat("landingPage")) ?? page }],
      "service-meta": [{ href: `${page}.jsonld`, type: "application/ld+json" }],
    };
  });
  return JSON.stringify({ linkset: [{ anchor: base + API_CATALOG_PATH, item }, ...apis] });
}
