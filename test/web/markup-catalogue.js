export const MARKUP = "<img src=x onerror=alert(1)>";

const SUBJECTS = [
  [[MARKUP], "Resizes, crops and stores photos, thumbnails and galleries"],
  [["Weather", "Forecasts"], "Gives forecasts such as rain, wind and temperature"],
  [["Payments", "Billing"], "Charges cards, sends invoices and refunds orders"],
];

/** A small catalogue with markup in its names and tags, and script addresses as its URLs. */
export function markupCatalogue() {
  return Array.from({ length: 36 }, (_, index) => {
    const [tags, description] = SUBJECTS[index % SUBJECTS.length];
    return {
      id: `api-${index}`,
      // Escaped, since markup itself is dropped on import.
      name: `API ${index} ${MARKUP.replace("<", "&lt;").replace(">", "&gt;")}`,
      description: `${description}, in region ${index}.`,
      tags: index % 2 ? tags.slice(0, 1) : tags,
      url: "javascript:alert(1)",
    };
  });
}

/** A thesaurus in which each concept is under the one before it. */
export function chainOf(length) {
  const links = Array.from({ length }, (_, at) => {
    const above = at ? `; skos:broader <urn:x:${at - 1}>` : "";
    return `<urn:x:${at}> a skos:Concept; skos:prefLabel "Link ${at}" ${above} .`;
  });
  return `@prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n${links.join("\n")}`;
}
