import { unescape as unescapeUrl } from "node:querystring";
import { labelKey } from "../text/label-key.js";

const RESOURCE = /^https?:\/\/(?:[a-z-]+\.)?dbpedia\.org\/resource\/(?=.)/;
const NOT_AN_ARTICLE = /^(?:Category|Template|File|Portal|Wikipedia):/;

/** The Wikipedia title in the IRI of a DBpedia resource. */
export function titleInIri(iri: string): string | undefined {
  const start = RESOURCE.exec(iri)?.[0].length;
  if (start === undefined) return undefined;
  const title = iri.slice(start).replaceAll("_", " ");
  return title.includes("%") ? unescapeUrl(title) : title;
}

export const isDbpedia = (iri: string): boolean => /^https?:\/\/(?:[a-z-]+\.)?dbpedia\.org\//.test(iri);

export function isArticle(iri: string): boolean {
  const title = titleInIri(iri);
  return title !== undefined && !NOT_AN_ARTICLE.test(title);
}

/** Parts "Python (programming language)" into its name and the qualifier that tells it from its namesakes. */
export function splitTitle(title: string): { name: string; qualifier?: string } {
  const opening = title.endsWith(")") ? title.lastIndexOf(" (") : -1;
  return opening > 0 ? { name: title.slice(0, opening), qualifier: title.slice(opening + 2, -1) } : { name: title };
}

/** What namesakes share, and what every source is searched by. Tags often lack the accents of Latin letters. */
export function nameKey(title: string): string {
  const key = labelKey(splitTitle(title).name);
  return /^[ -~]*$/.test(key)
    ? key
    : key
        .normalize("NFD")
        .replace(/(?<=[a-z])\p{M}+/gu, "")
        .normalize("NFC");
}

/** The start that an IRI shares with the rest of its vocabulary. A title may hold a slash, as "TCP/IP" does. */
export function namespaceOf(iri: string): string {
  const end = Math.max(...["/", "#", ":"].map((mark) => iri.slice(0, -1).lastIndexOf(mark)));
  return RESOURCE.exec(iri)?.[0] ?? iri.slice(0, end + 1);
}

/** A name for a resource that is known only by its IRI. */
export function titleOf(iri: string): string {
  return titleInIri(iri)?.replace(/^Category:/, "") ?? iri.slice(namespaceOf(iri).length);
}
