export const number = (value: number): string => `${value}`.replace(/\B(?=(\d{3})+$)/g, ",");

/** "1 concept", "4,513 APIs". */
export const count = (value: number, noun: string, plural = `${noun}s`): string =>
  `${number(value)} ${value === 1 ? noun : plural}`;

/** "12.5% of 80 taggings". It rounds down, so that 100% means all. */
export const shareOf = (part: number, whole: number, noun: string): string =>
  `${Math.floor((1000 * part) / whole) / 10}% of ${count(whole, noun)}`;
