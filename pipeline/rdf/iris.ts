import { hash } from "node:crypto";
import { labelKey } from "../text/label-key.js";
import { NOT_ASCII } from "../text/tokens.js";

const MAX_SLUG_LENGTH = 80;

export const shortHash = (text: string): string => hash("sha256", text).slice(0, 10);

const UNICODE = String.raw`\u{A0}-\u{D7FF}\u{F900}-\u{FDCF}\u{FDF0}-\u{FFEF}\u{10000}-\u{DFFFD}`;
const CHARACTER = String.raw`(?:[\w\-.~!$&'()*+,;=${UNICODE}]|%[0-9a-fA-F]{2})`;
const AUTHORITY = String.raw`//(?:(?:${CHARACTER}|:)*@)?(?:\[[0-9a-fA-F:.]+\]|${CHARACTER}*)(?::\d*)?(?=[/?#]|$)`;
const REST = `(?:${CHARACTER}|[:@/?])*`;
const ABSOLUTE_IRI = new RegExp(`^[a-zA-Z][a-zA-Z0-9+.-]*:(?:${AUTHORITY}|(?!//))${REST}(?:#${REST})?$`, "u");

/** Whether strict RDF parsers accept the text as an absolute IRI (RFC 3987). */
export const isIri = (text: string): boolean => ABSOLUTE_IRI.test(text);

/** Percent-encodes what people leave bare in an address, though no IRI may hold it. */
export const escapedIri = (text: string): string =>
  isIri(text) ? text : text.replace(/[\p{Cc} "<>\\^`{|}[\]]|%(?![\da-f]{2})/giu, encodeURIComponent);

const asciiWords = (text: string): string =>
  (NOT_ASCII.test(text) ? text.normalize("NFKD").replace(/\p{M}/gu, "") : text)
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .slice(0, MAX_SLUG_LENGTH)
    .replace(/^-|-$/g, "");

/** A path segment that is safe in a URL and on any file system. Different texts get different slugs. */
export function slug(text: string): string {
  const words = asciiWords(text);
  return words === text && words ? words : `${words}_${shortHash(text)}`;
}

/** A readable slug that only labels with the same key can share. */
export function labelSlug(label: string): string {
  const key = labelKey(label);
  const words = asciiWords(label.replaceAll("&", " and "));
  const marks = /[+#]*$/.exec(key)?.[0] ?? "";
  if (!words || words.replaceAll("-", "") + marks !== key) return `${words}_${shortHash(key)}`;
  return words + marks.replaceAll("+", "_plus").replaceAll("#", "_sharp");
}

/** The folders under the base IRI in which Tagloom mints names. Other IRIs are the user's, and are never rewritten. */
export const MINTED_FOLDER =
  "(?:api|concept|scheme|topic|model|share|link|assertion|evidence|decision|document|run|suggestion|similarity|evaluation)/";
const MINTED = new RegExp(`^${MINTED_FOLDER}`);

export const conceptIri = (base: string, label: string): string => `${base}concept/${labelSlug(label)}`;

export const schemeIri = (base: string): string => `${base}scheme/tags`;

/** Whether Tagloom made this IRI under `base`. */
export const isMinted = (iri: string, base: string): boolean =>
  iri.startsWith(base) && MINTED.test(iri.slice(base.length));

export const rebaseIri = (iri: string, from: string, to: string): string =>
  isMinted(iri, from) ? to + iri.slice(from.length) : iri;
