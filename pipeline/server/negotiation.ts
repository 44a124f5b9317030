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

function weightsOf(accept: string): Map<string, number> {
  const weights = new Map<string, number>();
  for (const range of accept.toLowerCase().split(",")) {
    const [mediaType, ...parameters] = range.split(";").map((part) => part.trim());
    const weight = Number(parameters.find((parameter) => parameter.startsWith("q="))?.slice(2) ?? 1);
    weights.set(mediaType, Math.max(weights.get(mediaType) ?? 0, weight || 0));
  }
  return weights;
}

/** The offer that an Accept header likes best (RFC 9110, 12.5.1): the most specific range gives its weight. */
export function preferred<Format>(accept: string | undefined, offers: Offers<Format>): Format | undefined {
  const weights = weightsOf(accept?.trim() || "*/*");
  const rated = offers.map(([mediaType, format]) => ({
    format,
    weight: weights.get(mediaType) ?? weights.get(mediaType.replace(/\/.*/, "/*")) ?? weights.get("*/*") ?? 0,
    named: Number(weights.has(mediaType)),
  }));
  const [best] = rated.sort((a, b) => b.weight - a.weight || b.named - a.named);
  return best.weight > 0 ? best.format : undefined;
}

export function negotiate<Format>(accept: string | undefined, offers: Offers<Format>): Format {
  const format = preferred(accept, offers);
  if (format === undefined) throw refusal(406, `Accept one of: ${offers.map(([mediaType]) => mediaType).join(", ")}.`);
  return format;
}
