import Negotiator from "negotiator";
import { RDF_FORMATS, type RdfFormat } from "../rdf/formats.js";
import { refusal } from "./failures.js";

/** Media types by what they stand for, the server's favourite first. */
export type Offers<Format> = ReadonlyArray<readonly [mediaType: string, format: Format]>;

export const offersOf = <Format extends string>(mediaTypes: Record<Format, string>): Offers<Format> =>
  (Object.keys(mediaTypes) as Format[]).map((format) => [mediaTypes[format], format]);

export const RDF_OFFERS: Offers<RdfFormat> = [
  ...offersOf(RDF_FORMATS),
  ["application/x-turtle", "ttl"],
  ["text/n3", "ttl"],
  ["application/json", "jsonld"],
  ["application/xml", "rdf"],
  ["text/plain", "nt"],
];

export const withCharset = (mediaType: string): string => `${mediaType}; charset=utf-8`;

/** The offer that an Accept header likes best. */
export function preferred<Format>(accept: string | undefined, offers: Offers<Format>): Format | undefined {
  const negotiator = new Negotiator({ headers: { accept: withoutParameters(accept?.trim() || "*/*") } });
  return new Map(offers).get(negotiator.mediaType(offers.map(([mediaType]) => mediaType)) ?? "");
}

/** Clients add a charset or a JSON-LD profile, which no offer has. */
const withoutParameters = (accept: string): string => accept.replace(/;\s*(?!q=)[\w-]+=(?:"[^"]*"|[^;,]*)/gi, "");

export function negotiate<Format>(accept: string | undefined, offers: Offers<Format>): Format {
  const format = preferred(accept, offers);
  if (format === undefined) throw refusal(406, `Accept one of: ${offers.map(([mediaType]) => mediaType).join(", ")}.`);
  return format;
}
