export { count as counted, number as whole } from "../../text/count.js";

/** With a true minus sign, which a zero does not get. */
export const decimal = (value: number, digits = 2): string =>
  Number(value.toFixed(digits)).toFixed(digits).replace("-", "−");

export const signed = (value: number, digits = 2): string => (value > 0 ? "+" : "") + decimal(value, digits);

export const percent = (share: number): string => `${Math.round(share * 100)}%`;

/** The last part of an IRI as words, such as "Travel agency". */
export function localName(iri: string): string {
  const name = iri.replace(/^.*?\/(resource|ontology)\/|^.*[/#]/, "").replaceAll("_", " ");
  try {
    return decodeURIComponent(name) || iri;
  } catch {
    return name;
  }
}

const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export const moment = (time: string): string => MOMENT.format(new Date(time));
