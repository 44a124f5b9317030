import { isIri } from "../rdf/iris.js";
import type { Triple } from "../rdf/triple.js";
import { dct, PREFIXES, RDF_TYPE, rdfs } from "../rdf/vocabulary.js";

export const SCHEME_SETTINGS = ["title", "publisher", "license"] as const;

type SchemeImprint = Partial<Record<(typeof SCHEME_SETTINGS)[number], string>>;

/** Whether a publisher or a licence is given by its address, and not by its name. */
const isWebAddress = (text: string): boolean => /^https?:\/\//.test(text) && isIri(text);

/** Dublin Core wants both to be resources, so one that is given by name is described beside the scheme. */
const DESCRIBED_AS = {
  publisher: { type: `${PREFIXES.foaf}Agent`, name: `${PREFIXES.foaf}name` },
  license: { type: dct("LicenseDocument"), name: rdfs("label") },
};

/** The triples that put a title, a publisher and a licence on a scheme. */
export function schemeTriples(scheme: string, imprint: SchemeImprint): Triple[] {
  return SCHEME_SETTINGS.flatMap((key): Triple[] => {
    const [predicate, value] = [dct(key), imprint[key]];
    if (value === undefined) return [];
    if (key === "title") return [{ subject: scheme, predicate, object: value, literal: true }];
    if (isWebAddress(value)) return [{ subject: scheme, predicate, object: value }];
    const node = `${scheme}${scheme.includes("#") ? "-" : "#"}${key}`;
    return [
      { subject: scheme, predicate, object: node },
      { subject: node, predicate: RDF_TYPE, object: DESCRIBED_AS[key].type },
      { subject: node, predicate: DESCRIBED_AS[key].name, object: value, literal: true },
    ];
  });
}
