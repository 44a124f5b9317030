const WHOLE = new Intl.NumberFormat("en");

export const whole = (value: number): string => WHOLE.format(value);

/** "1 concept", "4,513 APIs". */
export const counted = (value: number, noun: string): string => `${whole(value)} ${noun}${value === 1 ? "" : "s"}`;

/** With a true minus sign. */
export const decimal = (value: number, digits = 2): string => value.toFixed(digits).replace("-", "−");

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
